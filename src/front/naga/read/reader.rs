//! Reads a file only once where its entry points, or its variants by overrides, are compiled in a row.

use std::sync::Arc;

use super::Validated;
use crate::diagnostic::{Limits, Result};

#[derive(Default)]
pub(crate) struct Reader {
    last: Option<Reading>,
}

struct Reading {
    input: Vec<u8>,
    limits: Limits,
    shader: Arc<Validated>,
}

impl Reader {
    pub(crate) fn read(&mut self, input: &[u8], limits: Limits) -> Result<Arc<Validated>> {
        self.last.take_if(|last| last.input != input || last.limits != limits);
        if let Some(last) = &self.last {
            return Ok(last.shader.clone());
        }
        let shader = Arc::new(Validated::from_spirv(input)?);
        if shader.module.entry_points.len() > 1 || !shader.module.overrides.is_empty() {
            self.last = Some(Reading { input: input.to_vec(), limits, shader: shader.clone() });
        }
        Ok(shader)
    }
}
