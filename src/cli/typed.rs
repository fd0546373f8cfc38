//! The options that say what is asked, as they were typed, so that a page can ask again.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::reach::QuestionArgs;

/// Words such as `--board=8x8`. Flatten it before the [`QuestionArgs`], which take the values away.
#[derive(Clone, Default)]
pub struct Typed(pub Vec<String>);

impl Typed {
    pub fn has(&self, flags: &[&str]) -> bool {
        self.0.iter().any(|word| flags.contains(&flag_of(word)))
    }

    pub fn remove(&mut self, flags: &[&str]) {
        self.0.retain(|word| !flags.contains(&flag_of(word)));
    }

    pub fn add(&mut self, flag: &str, value: &str) {
        self.0.push(format!("--{flag}={value}"));
    }

    /// With the subcommand in front.
    pub fn as_reach(&self) -> Vec<String> {
        [&["reach".into()], &self.0[..]].concat()
    }

    pub fn parse(&self) -> Result<QuestionArgs, clap::Error> {
        QuestionArgs::from_arg_matches(&question().try_get_matches_from(self.as_reach())?)
    }
}

fn question() -> Command {
    QuestionArgs::augment_args(Command::new("reach"))
}

fn flag_of(word: &str) -> &str {
    word.trim_start_matches('-').split('=').next().unwrap_or_default()
}

impl FromArgMatches for Typed {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut typed = Self::default();
        for option in question().get_arguments() {
            let (id, flag) = (option.get_id().as_str(), option.get_long().unwrap_or_default());
            if matches.value_source(id) != Some(ValueSource::CommandLine) {
                continue;
            }
            match option.get_action().takes_values() {
                true => matches
                    .get_raw(id)
                    .into_iter()
                    .flatten()
                    .for_each(|value| typed.add(flag, &value.to_string_lossy())),
                false => typed.0.push(format!("--{flag}")),
            }
        }
        Ok(typed)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|typed| *self = typed)
    }
}

/// It adds no option of its own.
impl Args for Typed {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
