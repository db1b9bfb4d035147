//! What every front end needs: helpers over the builder, which know no source language. They are not another IR.

pub(crate) mod bindings;
pub(crate) mod blocks;
pub(crate) mod border;
pub(crate) mod entry;
pub(crate) mod flow;
pub(crate) mod heirs;
pub(crate) mod layout;
pub(crate) mod node;
pub(crate) mod pointer;
pub(crate) mod ray;
pub(crate) mod ray_query;
pub(crate) mod resource;
pub(crate) mod stage;
pub(crate) mod texture;
pub(crate) mod timeline;
pub(crate) mod value;
pub(crate) mod wave;
