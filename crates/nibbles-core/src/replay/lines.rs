//! Taking the lines of a replay one by one, and keeping their checksum.

use alloc::{string::ToString, vec::Vec};

use super::{Checksum, ReplayError};
use crate::text::Fields;

pub(super) struct Reader<'a> {
    pub(super) lines: Fields<'a>,
    pub(super) sum: Checksum,
}

impl<'a> Reader<'a> {
    pub(super) fn damaged(&self, reason: impl ToString) -> ReplayError {
        ReplayError::Damaged {
            line: self.lines.line(),
            or_earlier: false,
            reason: reason.to_string(),
        }
    }

    pub(super) fn damaged_here_or_earlier(&self, reason: impl ToString) -> ReplayError {
        ReplayError::Damaged {
            line: self.lines.line(),
            or_earlier: true,
            reason: reason.to_string(),
        }
    }

    /// A whole line.
    pub(super) fn take(&mut self) -> Result<&'a str, ReplayError> {
        self.lines.take_line().inspect(|line| self.sum.add(line)).ok_or(ReplayError::CutOff)
    }

    pub(super) fn field<T>(
        &mut self,
        form: &'static str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, ReplayError> {
        let value = self.lines.field(form, read).map_err(|error| self.damaged(error))?;
        self.sum.add(self.lines.last.1);
        Ok(value)
    }

    /// Reads up to `most` lines of one form.
    pub(super) fn fields<T>(
        &mut self,
        form: &'static str,
        most: usize,
        read: impl Fn(&'a str) -> Option<T>,
    ) -> Result<Vec<T>, ReplayError> {
        let mut values = Vec::new();
        while values.len() < most && self.lines.is_next(form) {
            values.push(self.field(form, &read)?);
        }
        Ok(values)
    }
}
