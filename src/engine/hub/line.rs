//! The syntax of every line: `command name=value name="a value" flag`.

use super::HubError;
use crate::text::excerpt;

/// A line's first word.
pub(super) fn split_command(line: &str) -> (&str, &str) {
    split_word(line.trim_start(), char::is_whitespace)
}

/// The names and values after a command. A flag's value is empty.
pub(super) struct Arguments<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Arguments<'a> {
    pub fn parse(text: &'a str) -> Result<Self, HubError> {
        let mut arguments = Vec::new();
        let mut rest = text.trim_start();
        while !rest.is_empty() {
            let (name, after) = split_word(rest, |letter| letter == '=' || letter.is_whitespace());
            let (value, after) = match after.trim_start().strip_prefix('=') {
                Some(value) => split_value(name, value.trim_start())?,
                None => ("", after),
            };
            arguments.push((name, value));
            rest = after.trim_start();
        }
        Ok(Self(arguments))
    }

    /// If a name is repeated, its last value counts.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        let found = self.0.iter().rfind(|&&(key, _)| key == name);
        found.map(|&(_, value)| value)
    }

    pub fn required(&self, name: &str) -> Result<&'a str, HubError> {
        self.get(name)
            .ok_or_else(|| HubError(format!("the argument {name} is missing")))
    }

    /// A number, which may be negative or have a fraction.
    pub fn number(&self, name: &str) -> Result<Option<f64>, HubError> {
        let Some(text) = self.get(name) else {
            return Ok(None);
        };
        match text.parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Some(number)),
            _ => Err(HubError(format!(
                "{name} is '{}', which is not a number",
                excerpt(text)
            ))),
        }
    }
}

fn split_word(text: &str, is_end: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(is_end).unwrap_or(text.len()))
}

fn split_value<'a>(name: &str, text: &'a str) -> Result<(&'a str, &'a str), HubError> {
    let Some(quoted) = text.strip_prefix('"') else {
        return Ok(split_word(text, char::is_whitespace));
    };
    quoted.split_once('"').ok_or_else(|| {
        HubError(format!(
            "the value of {} has no closing quote",
            excerpt(name)
        ))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_may_be_quoted_empty_or_spaced_out() {
        let (command, rest) = split_command("  pos a=1 flag\tb = \"2 = 3\" c=\"\" a=4\r");
        let arguments = Arguments::parse(rest).unwrap();
        assert_eq!(command, "pos");
        assert_eq!(
            ["a", "flag", "b", "c", "d"].map(|name| arguments.get(name)),
            [Some("4"), Some(""), Some("2 = 3"), Some(""), None]
        );
        assert!(Arguments::parse("moves=\"32-28").is_err());
    }
}
