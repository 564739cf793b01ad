//! Digits that name something and count nothing.

use super::cursor::{Cursor, require};
use super::numeral::unsigned;
use super::{amount, date};
use crate::lexicon::words;
use crate::value::Unit;

/// So many digits in a row are a telephone or an account number.
const LONG_NUMBER: usize = 11;

/// Digits that name something: A320, 3.10.2, 0571-88886666, 3号, the 3.10 of Python 3.10.
pub(super) fn identifier(cursor: &mut Cursor) -> Option<String> {
    let start = *cursor;
    // 03/04/2020 is March in one country and April in another.
    if cursor.attempt(date::year_last).is_some() {
        return Some(cursor.text[start.at..cursor.at].to_owned());
    }
    let is_part = |c: char| c.is_ascii_alphanumeric() || ".-_".contains(c);
    let length = cursor
        .rest()
        .find(|c| !is_part(c))
        .unwrap_or(cursor.rest().len());
    let token = cursor.rest()[..length].trim_end_matches(['.', '-', '_']);
    if token.starts_with(|c: char| c.is_ascii_alphanumeric())
        && token.contains(|c: char| c.is_ascii_digit())
    {
        let mut read = start;
        let counted = amount::amount(&mut read).filter(|_| read.at >= start.at + token.len());
        let bare = counted
            .as_ref()
            .is_none_or(|amount| amount.unit == Unit::NONE)
            && read.at <= start.at + token.len();
        let padded = token.len() > 1 && token.starts_with('0') && !token.starts_with("0.");
        let named = start
            .before()
            .ends_with(|c: char| c.is_ascii_alphabetic() || c == '#')
            || start.follows(words!("before an identifier"));
        let network =
            words!("mobile network").contains(&token) && !start.follows(&["重", "含", "量"]);
        if counted.is_none()
            || network
            || (bare && (padded || named || token.len() >= LONG_NUMBER && !token.contains('.')))
        {
            cursor.advance(token.len());
            return Some(token.to_owned());
        }
    }
    let number = unsigned(cursor)
        .filter(|_| cursor.skip(&["号"]) || cursor.sees(&["路公交", "路车", "国道", "年级"]))?;
    require(!cursor.sees(&["召", "称", "码"])).map(|()| format!("{}号", number.figure))
}

#[cfg(test)]
mod tests {
    #[test]
    fn digits_that_name_something() {
        crate::value::assert_read(&[
            ("a320", "a320"),
            ("3号窗口", "3号"),
            ("13800138000", "13800138000"),
            ("编号0042", "0042"),
        ]);
    }
}
