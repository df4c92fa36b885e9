//! TensorFlow's types and attribute values, as the MLIR types and attributes that rules speak.

pub(crate) mod attribute;
pub(crate) mod data_type;
pub(crate) mod shape;
pub(crate) mod tensor;
