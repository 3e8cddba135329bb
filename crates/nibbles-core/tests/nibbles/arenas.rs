//! Sizes, starts, and where a maze allows food.

use std::collections::BTreeSet;

use nibbles_core::{Arena, ArenaError, Board, Direction, Level, Point, Rules, RulesError};

fn start(arena: Arena, worms: usize) -> Board {
    Board::new(&Rules::new(arena, worms).unwrap())
}

fn maze(text: &str) -> Arena {
    text.parse::<Level>().unwrap().into_arena()
}

#[test]
fn sizes_and_numbers_outside_the_limits_are_refused() {
    for (width, height) in
        [(4, 19), (19, 4), (251, 19), (19, 251), (0, 0), (usize::MAX, usize::MAX)]
    {
        assert_eq!(Arena::open(width, height), Err(ArenaError::Size { width, height }));
    }
    for worms in [0, 5] {
        assert_eq!(Rules::new(Arena::classic(), worms), Err(RulesError::WormCount(worms)));
    }
    let (origin, outside) = (Point::new(0, 0), Point::new(3, 0));
    let one = [(origin, Direction::Up)];
    assert_eq!(Arena::maze(5, 5, [outside], &one), Err(ArenaError::WallOutside(outside)));
    assert_eq!(Arena::maze(5, 5, [origin], &one), Err(ArenaError::NoRoom(origin)));
    assert_eq!(Arena::maze(5, 5, [], &[one[0]; 2]), Err(ArenaError::NoRoom(origin)));
    assert_eq!(Arena::maze(5, 5, [], &[]), Err(ArenaError::StartCount(0)));
    assert_eq!(Arena::maze(5, 5, [], &[one[0]; 5]), Err(ArenaError::StartCount(5)));
}

#[test]
fn points_are_indexed_in_reading_order() {
    let arena = Arena::open(6, 5).unwrap();
    assert_eq!(arena.points().next(), Some(Point::new(-3, 2)));
    assert!(arena.points().map(|point| arena.index(point)).eq((0..30).map(Some)));
    for outside in [(3, 0), (-4, 0), (0, 3), (0, -3), (i32::MAX, i32::MIN)] {
        assert_eq!(arena.index(outside.into()), None);
    }
}

#[test]
fn open_starts_are_images_of_one_another_at_every_size() {
    let sides = || (5..=24).chain([249, 250]);
    for (width, height) in sides().flat_map(|width| sides().map(move |height| (width, height))) {
        let board = start(Arena::open(width, height).unwrap(), 4);
        assert!(Board::from_position(board.rules(), &board.position()).is_ok(), "{width}x{height}");

        // The distances to the nearer walls are what every rotation and mirror image keeps.
        let (min, max) = (board.rules().arena().min(), board.rules().arena().max());
        let insets = |at: Point| {
            BTreeSet::from([(at.x - min.x).min(max.x - at.x), (at.y - min.y).min(max.y - at.y)])
        };
        let shapes = board
            .worms()
            .map(|worm| (worm.body().map(insets).collect::<Vec<_>>(), worm.wall_distance()));
        assert_eq!(shapes.collect::<BTreeSet<_>>().len(), 1, "{width}x{height}");
    }
}

#[test]
fn the_standard_starts() {
    let sizes = [(19, 19), (5, 5), (6, 6), (14, 9), (6, 10)];
    let boards =
        sizes.map(|(width, height)| start(Arena::open(width, height).unwrap(), 4).to_string());
    insta::assert_snapshot!(boards.join("\n"));
}

#[test]
fn a_body_bends_to_the_left_then_to_the_right() {
    let body = |text: &str| -> Vec<(i32, i32)> {
        start(maze(text), 1).first_worm().body().map(|at| (at.x, at.y)).collect()
    };
    assert_eq!(body(".....\n.....\n.>...\n.....\n....."), [(-1, 0), (-2, 0), (-2, 1)]);
    assert_eq!(body(".....\n.....\n>....\n.....\n....."), [(-2, 0), (-2, 1), (-2, 2)]);
    assert_eq!(body(".....\n#....\n>....\n.....\n....."), [(-2, 0), (-2, -1), (-2, -2)]);
    assert_eq!(body(".....\n.....\n.#>..\n.....\n....."), [(0, 0), (0, 1), (0, 2)]);
    // The point straight behind is a dead end, so the body takes the next choice.
    assert_eq!(body(".....\n#....\n.>...\n#....\n....."), [(-1, 0), (-1, 1), (-1, 2)]);
}

#[test]
fn a_body_keeps_clear_of_the_point_in_front_of_another_head() {
    let board = start(maze(".....\n..v..\n...>.\n.....\n....."), 2);
    assert!(board.worm(1).unwrap().body().eq([(1, 0), (1, 1), (2, 1)].map(Point::from)));
}

#[test]
fn a_maze_with_too_few_starts_uses_images_of_its_first() {
    let one_start = maze(".........\n..>......\n....#....\n.........\n.........");
    insta::assert_snapshot!(start(one_start.clone(), 4), @"
    ###########
    #.........#
    #oo@...Ccc#
    #....#....#
    #ddD...Bbb#
    #.........#
    ###########
    ");
    assert_eq!(start(one_start, 2).worms().len(), 2);

    let too_few = |starts| Err(RulesError::TooFewStarts { starts, worms: 3 });
    let in_the_middle = maze(".....\n.....\n..>..\n.....\n.....");
    assert_eq!(Rules::new(in_the_middle, 3), too_few(1));
    let sealed_halves = maze("....#....\n..>.#....\n....#....\n....#....\n....#....");
    assert_eq!(Rules::new(sealed_halves, 3), too_few(2));
}

#[test]
fn food_avoids_dead_ends_and_what_no_playing_worm_can_reach() {
    let arena = maze(
        "..>.#....
         ....#.<..
         #.###....
         #.#.#####
         #..##..##"
            .replace(' ', "")
            .as_str(),
    );
    let map = |worms| {
        let rules = Rules::new(arena.clone(), worms).unwrap();
        let marks: Vec<char> =
            arena.points().map(|at| if rules.allows_food(at) { '*' } else { '-' }).collect();
        marks.chunks(9).map(String::from_iter).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(map(1), "****----- ****----- --------- --------- ---------");
    assert_eq!(map(2), "****-**** ****-**** -----**** --------- ---------");
}

#[test]
fn one_step_has_a_direction_even_round_an_edge() {
    let arena = Arena::classic().with_wrap(true);
    let from_the_edge = |x, y| arena.direction(Point::new(9, 0), Point::new(x, y));
    assert_eq!(from_the_edge(9, -1), Some(Direction::Down));
    assert_eq!((from_the_edge(-9, 0), from_the_edge(8, 1)), (Some(Direction::Right), None));
}
