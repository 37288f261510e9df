//! `tautline generate`

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ValueEnum, value_parser};
use itertools::Itertools;

use super::output::{Failure, Printer, ProgressMeter, Spent, Verdict, message};
use crate::authoring::{Mechanic, Outline, Recipe, effort_budget, generate};
use crate::level::{Idea, PuzzleError};

/// How long to look, in about seconds of one core.
const EFFORT: u32 = 60;

/// Print a new puzzle with exactly one solution and no spare piece
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tautline generate --seed 7 --mechanics spin,fuses > new.toml")]
pub(super) struct Args {
    /// The same seed and options give the same puzzle
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Width by height, each from 5 to 16 [default: 9x7]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(i32, i32)>,
    /// What the puzzle must use, separated by commas [default: lamps,no-crossing, unless there is --needs]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    mechanics: Vec<Mechanic>,
    /// Ideas that it cannot be won without, separated by commas; each brings the mechanic it takes
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Idea::all().map(Idea::name))
        .try_map(|name| Idea::from_name(&name).ok_or("no such idea")))]
    needs: Vec<Idea>,
    /// The difficulty that `check` will report, from 1 to 5 [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=5))]
    difficulty: Option<u8>,
    /// The board's outline [default: a rectangle]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    shape: Option<Outline>,
}

impl ValueEnum for Outline {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.name().into())
    }
}

impl ValueEnum for Mechanic {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        Some(self.name().into())
    }
}

fn size(text: &str) -> Result<(i32, i32), &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (5..=16).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(w, h)| side(w).zip(side(h)));
    sides.ok_or("write width by height, each from 5 to 16, as in 9x7")
}

pub(super) fn run(args: Args, out: &mut Printer) -> Result<Verdict, Failure> {
    let mut recipe = Recipe { outline: args.shape, ..Recipe::new(args.seed) };
    (recipe.width, recipe.height) = args.size.unwrap_or((recipe.width, recipe.height));
    recipe.difficulty = args.difficulty.unwrap_or(recipe.difficulty);
    if !args.mechanics.is_empty() || !args.needs.is_empty() {
        recipe.mechanics = args.mechanics;
    }
    let recipe = recipe.needing(args.needs);
    if recipe.has(Mechanic::NoCrossing) && recipe.needs.contains(&Idea::Cross) {
        let cause = "`no-crossing` forbids the move that `--needs cross` asks for";
        return Err(PuzzleError::whole(cause, "leave one of them out").into());
    }
    let progress = ProgressMeter::new("generating");
    let show_progress = |_, share| progress.show(share, String::new);
    let budget = &mut effort_budget(EFFORT).watched(&show_progress);
    let (found, spent) = (generate(&recipe, budget), Spent::of(budget));
    drop(progress);
    let Ok(puzzle) = found else {
        message(format_args!(
            "{}: no such puzzle turned up; try another seed, size or difficulty, or ask for less",
            spent.gave_up()
        ));
        return Ok(Verdict::GaveUp);
    };
    let Recipe { seed, width, height, difficulty, mechanics, needs, outline } = recipe;
    let flags = [
        ("mechanics", mechanics.into_iter().map(Mechanic::name).join(",")),
        ("needs", needs.iter().join(",")),
        ("difficulty", difficulty.to_string()),
        ("shape", outline.map_or("", Outline::name).to_owned()),
    ];
    let flags = flags.iter().filter(|(_, value)| !value.is_empty());
    let flags = flags.map(|(flag, value)| format!("--{flag} {value}")).join(" ");
    out.line(format!("# tautline generate --seed {seed} --size {width}x{height} {flags}"))?;
    out.line(puzzle.to_toml().trim_end())?;
    Ok(Verdict::Fine)
}
