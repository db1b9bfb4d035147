//! The rows of a signature, as `D3D12_SIGNATURE_PARAMETER_DESC` describes them.

use std::ffi::{CString, c_char};
use std::sync::Arc;

use dixel::{ComponentType, ElementInfo};

use super::c_string;
use crate::com::{Error, Out, Result};

/// `D3D_NAME`.
const LINE_DETAIL: u32 = 15;
const LINE_DENSITY: u32 = 16;

const ALL_COLUMNS: u32 = 0xF;

#[repr(C)]
pub(super) struct Description {
    semantic: *const c_char,
    numbers: Numbers,
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Numbers {
    index: u32,
    register: u32,
    system_value: u32,
    component: u32,
    mask: u8,
    /// The columns that an input may read, or that an output never writes.
    use_mask: u8,
    stream: u32,
    minimum_precision: u32,
}

struct Row {
    semantic: Arc<CString>,
    numbers: Numbers,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Direction {
    In,
    Out,
}

pub(super) struct Signature(Vec<Row>);

impl Signature {
    pub(super) fn new(elements: &[ElementInfo], direction: Direction) -> Self {
        Self(elements.iter().flat_map(|element| rows(element, direction)).collect())
    }

    pub(super) fn len(&self) -> u32 {
        self.0.len() as u32
    }

    pub(super) fn describe(&self, index: u32, out: &Out<Description>) -> Result {
        let row = self.0.get(index as usize).ok_or(Error::INVALID_ARGUMENT)?;
        out.set(Description { semantic: row.semantic.as_ptr(), numbers: row.numbers })
    }
}

fn rows(element: &ElementInfo, direction: Direction) -> impl Iterator<Item = Row> {
    let semantic =
        if element.is_system_value { element.semantic.to_ascii_uppercase() } else { element.semantic.clone() };
    let semantic = Arc::new(c_string(&semantic));
    let placed = |columns: u32| columns.unbounded_shl(element.first_column) & ALL_COLUMNS;
    let used = placed(element.used_columns.into());
    // `D3D_REGISTER_COMPONENT_TYPE`, and `D3D_MIN_PRECISION`, which a native 16-bit type has too.
    let (component, minimum_precision) = match element.component {
        ComponentType::I1 | ComponentType::U32 => (1, 0),
        ComponentType::I32 => (2, 0),
        ComponentType::F32 => (3, 0),
        ComponentType::U16 => (1, 5),
        ComponentType::I16 => (2, 4),
        ComponentType::F16 => (3, 1),
        _ => (0, 0),
    };
    let first = Numbers {
        index: 0,
        register: element.register.unwrap_or(u32::MAX),
        // DXC gives both factors of a line this name.
        system_value: if element.system_value == LINE_DENSITY { LINE_DETAIL } else { element.system_value },
        component,
        mask: placed(!u32::MAX.unbounded_shl(element.columns)) as u8,
        use_mask: if direction == Direction::In { used } else { used ^ ALL_COLUMNS } as u8,
        stream: element.stream,
        minimum_precision,
    };
    (0..).zip(&element.indices).map(move |(row, &index)| Row {
        semantic: semantic.clone(),
        numbers: Numbers { index, register: first.register.wrapping_add(row), ..first },
    })
}
