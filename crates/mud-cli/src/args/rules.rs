//! The flags that set the rules, which several commands share.

use clap::Args;
use clap::builder::{PossibleValuesParser as Words, TypedValueParser};
use mud_core::{Rules, RulesBuilder, Scoring};

use super::values::{Faces, whole};

#[derive(Clone, Copy, Debug, Default, Args)]
#[group(multiple = false)]
pub struct GoalArgs {
    /// How many rounds to play
    #[arg(long, value_name = "N", value_parser = whole(1, Rules::MAX_ROUNDS))]
    pub rounds: Option<u32>,
    /// Play until a round ends with a total this high
    #[arg(long, value_name = "POINTS", value_parser = whole(1, Rules::MAX_TARGET))]
    pub target: Option<u64>,
}

impl GoalArgs {
    pub fn is_given(&self) -> bool {
        self.rounds.is_some() || self.target.is_some()
    }

    pub fn apply(&self, rules: RulesBuilder) -> RulesBuilder {
        match (self.rounds, self.target) {
            (Some(rounds), _) => rules.rounds(rounds),
            (_, Some(points)) => rules.target(points),
            _ => rules,
        }
    }
}

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "House rules")]
pub struct HouseRules {
    /// How many dice a turn starts with [default: 5]
    #[arg(long, value_name = "N", value_parser = whole(1, Rules::MAX_DICE))]
    dice: Option<usize>,
    /// The faces that stick [default: 2,5]
    #[arg(long, value_name = "FACES", value_parser = Faces::parse)]
    stuck: Option<Faces>,
    /// With free, a throw that sticks scores its other dice [default: clean]
    #[arg(long, value_name = "clean|free", ignore_case = true, hide_possible_values = true)]
    #[arg(value_parser = Words::new(["clean", "free"]).try_map(|word| word.parse::<Scoring>()))]
    scoring: Option<Scoring>,
}

impl HouseRules {
    pub fn apply(&self, mut rules: RulesBuilder) -> RulesBuilder {
        if let Some(dice) = self.dice {
            rules = rules.dice(dice);
        }
        if let Some(Faces(faces)) = &self.stuck {
            rules = rules.sticking(faces.iter().copied());
        }
        self.scoring.into_iter().fold(rules, RulesBuilder::scoring)
    }
}
