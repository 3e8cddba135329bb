//! Each twist by example. The properties cover their mixes.

use nibbles_core::{
    Arena, ArenaError, Board, BonusEvent,
    Direction::{self, *},
    FoodError, Game, Level, Obstacle, Point, Pose, Position, PositionError, Rules, Status,
};

fn at(x: i32, y: i32) -> Point {
    Point::new(x, y)
}

/// A worm of three points that lies straight behind its head.
fn straight(head: Point, heading: Direction) -> Pose {
    let neck = head.step(heading.opposite());
    Pose::new([head, neck, neck.step(heading.opposite())], heading)
}

/// Feeds the worm of the classic start this many pieces, one a tick.
fn fed(rules: &Rules, pieces: i32) -> Board {
    let mut board = Board::new(rules);
    for x in 1..=pieces {
        board.place_food(at(x, 0)).unwrap();
        assert!(board.step(Right).unwrap().ate());
    }
    board
}

#[test]
fn a_twist_out_of_range_is_refused_with_the_range() {
    let rules = Rules::classic;
    let refusals = [
        rules().with_foods(0),
        rules().with_foods(33),
        rules().with_growth(0),
        rules().with_growth(10),
        rules().with_goal(Some(0)),
    ];
    insta::assert_snapshot!(refusals.map(|rules| rules.unwrap_err().to_string()).join("\n"));
}

#[test]
fn rules_are_plain_and_equal_again_once_the_twists_are_off() {
    let twisted = [
        Rules::classic().with_foods(32).unwrap(),
        Rules::classic().with_growth(9).unwrap(),
        Rules::classic().with_bonus(true),
        Rules::classic().with_goal(Some(u32::MAX)).unwrap(),
    ];
    for rules in twisted {
        assert!(!rules.is_plain() && rules != Rules::classic());
        let rules = rules
            .with_foods(1)
            .unwrap()
            .with_growth(1)
            .unwrap()
            .with_bonus(false)
            .with_goal(None)
            .unwrap();
        assert!(rules.is_plain() && rules == Rules::classic());
    }
}

#[test]
fn in_a_plain_game_the_food_lies_on_one_of_the_places() {
    assert_eq!(Game::classic(7).board().food_places().count(), 361 - 3);
    let rules = Rules::classic().with_foods(2).unwrap();
    assert_eq!(Game::new(&rules, 7).board().food_places().count(), 361 - 3 - 2);
}

#[test]
fn a_tail_that_stays_put_is_in_its_own_way() {
    let mut board = fed(&Rules::classic().with_growth(9).unwrap(), 1);
    for way in [Up, Left, Left, Left] {
        board.step(way).unwrap();
    }
    assert_eq!(board.first_worm().tail(), at(-2, 0));
    assert!(!board.first_worm().safe_moves().contains(Down));
    board.step(Down).unwrap();
    let worm = board.first_worm();
    assert_eq!(
        (worm.crash().unwrap().obstacle, worm.length(), worm.growing()),
        (Obstacle::Itself, 8, 4)
    );
}

#[test]
fn a_bonus_follows_the_fifth_piece_and_wanes_for_width_plus_height_ticks() {
    let rules = Rules::new(Arena::classic().with_wrap(true), 1).unwrap().with_bonus(true);
    assert_eq!(fed(&rules, 4).place_bonus(at(0, 5)), Err(FoodError::NoBonusDue));
    let mut board = fed(&rules, 5);
    assert_eq!(board.place_bonus(at(5, 0)), Err(FoodError::NoPlace(at(5, 0))));
    board.place_bonus(at(5, 1)).unwrap();

    let mut taker = board.clone();
    let taken = taker.step(Up).unwrap().bonus_events().next();
    assert!(matches!(taken, Some(BonusEvent::Taken { worm: 0, points: 5, .. })));
    let worm = taker.first_worm();
    assert_eq!((worm.score(), worm.level(), worm.length()), (10, 6, 8));

    let mut worth = String::new();
    while let Some(bonus) = board.bonus() {
        worth += &bonus.points.to_string();
        assert_eq!(
            board.step(Right).unwrap().bonus_events().count(),
            usize::from(bonus.ticks_left == 1)
        );
    }
    assert_eq!(worth, "55555555444444443333333222222221111111");
}

#[test]
fn a_portal_leads_beyond_its_twin_unless_that_is_a_wall_or_a_portal() {
    let end = |row: &str, wrap| {
        let level: Level = format!("..>1...\n.......\n{row}\n.......\n.......").parse().unwrap();
        let mut board = Board::new(&level.with_wrap(wrap).rules(1).unwrap());
        board.step(None).unwrap();
        let worm = board.first_worm();
        worm.crash().map_or(Ok(worm.head()), |crash| Err((crash.obstacle, crash.at)))
    };
    assert_eq!(end("..1....", false), Ok(at(0, 0)));
    assert_eq!(end("..1#...", false), Err((Obstacle::Wall, at(0, 0))));
    assert_eq!(end("..12.2.", false), Err((Obstacle::Wall, at(0, 0))));
    assert_eq!(end("......1", false), Err((Obstacle::Wall, at(4, 0))));
    assert_eq!(end("......1", true), Ok(at(-3, 0)));
}

#[test]
fn portals_need_free_points_of_their_own() {
    let maze = |portals: &[[Point; 2]]| {
        Arena::maze_with_portals(19, 19, [at(5, 5)], portals, &[(at(0, 0), Right)])
    };
    for blocked in [at(5, 5), at(1, 1), at(10, 0)] {
        assert_eq!(maze(&[[at(1, 1), blocked]]), Err(ArenaError::PortalBlocked(blocked)));
    }
    let pairs: Vec<_> = (0..10).map(|x| [at(x, 8), at(x, 9)]).collect();
    assert_eq!(maze(&pairs), Err(ArenaError::PortalCount(10)));
    assert_eq!(maze(&pairs[..9]).unwrap().portals().last(), Some([at(8, 9), at(8, 8)]));
}

#[test]
fn of_worms_that_reach_the_goal_together_the_highest_score_wins() {
    let rules = Rules::new(Arena::classic(), 3)
        .unwrap()
        .with_foods(2)
        .unwrap()
        .with_bonus(true)
        .with_goal(Some(1))
        .unwrap();
    let winners = |points: [u32; 3]| {
        let mut position =
            Position::new([0, 2, 4].map(|y| straight(at(0, y), Right)), Some(at(1, 0)));
        position.foods.push(at(1, 2));
        position.worms.iter_mut().zip(points).for_each(|(pose, points)| pose.bonus_points = points);
        let mut board = Board::from_position(&rules, &position).unwrap();
        assert_eq!(board.step(None).unwrap().status(), Status::Won);
        assert!(board.reached_goal());
        board.winners().collect::<Vec<_>>()
    };
    assert_eq!(winners([0, 0, 9]), [0, 1]);
    assert_eq!(winners([0, 2, 9]), [1]);
}

#[test]
fn a_position_holds_only_the_twists_that_its_rules_have() {
    let refusal = |rules: &Rules, edit: fn(&mut Position)| {
        let mut position = Position::new([straight(at(0, 0), Right)], Some(at(5, 5)));
        edit(&mut position);
        Board::from_position(rules, &position).unwrap_err()
    };
    let plain = &Rules::classic();
    assert_eq!(refusal(plain, |it| it.foods.push(at(1, 1))), PositionError::TooMuchFood(1));
    assert_eq!(refusal(plain, |it| it.worms[0].growing = 1), PositionError::Growing(0));
    assert_eq!(refusal(plain, |it| it.worms[0].bonus_points = 1), PositionError::BonusPoints(0));
    assert_eq!(refusal(plain, |it| it.bonus = Some((at(1, 1), 5))), PositionError::Bonus);

    let twisted = &Rules::classic().with_bonus(true).with_growth(2).unwrap();
    assert_eq!(refusal(twisted, |it| it.worms[0].growing = u32::MAX), PositionError::Growing(0));
    assert_eq!(refusal(twisted, |it| it.bonus = Some((at(1, 1), 0))), PositionError::Bonus);
    assert_eq!(refusal(twisted, |it| it.bonus = Some((at(1, 1), 39))), PositionError::Bonus);
    assert_eq!(
        refusal(twisted, |it| it.bonus = Some((at(5, 5), 9))),
        PositionError::Overlap(at(5, 5))
    );
}

#[test]
fn two_worms_that_owe_the_same_length_both_grow() {
    let rules = Rules::new(Arena::classic(), 2).unwrap().with_growth(3).unwrap();
    let mut position = Position::new([0, 2].map(|y| straight(at(0, y), Right)), None);
    position.worms.iter_mut().for_each(|pose| pose.growing = 3);
    let mut board = Board::from_position(&rules, &position).unwrap();
    board.step(None).unwrap();
    assert!(board.worms().all(|worm| (worm.length(), worm.growing()) == (4, 2)));
}
