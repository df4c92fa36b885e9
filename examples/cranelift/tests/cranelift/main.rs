//! The rules, the adapter and the tool, judged by Cranelift's verifier and interpreter.

mod adapter;
mod meanings;
mod random;
mod tool;

use cranelift_codegen::data_value::DataValue;
use cranelift_codegen::ir::Function;
use cranelift_codegen::settings::{self, Flags};
use cranelift_interpreter::environment::FunctionStore;
use cranelift_interpreter::interpreter::{Interpreter, InterpreterState};
use cranelift_interpreter::step::ControlFlow;

fn interpret<'f>(function: &'f Function, arguments: &[DataValue]) -> ControlFlow<'f> {
    let mut functions = FunctionStore::default();
    functions.add(String::new(), function);
    let state = InterpreterState::default().with_function_store(functions);
    let outcome = Interpreter::new(state).call_by_name("", arguments);
    outcome.unwrap_or_else(|error| panic!("{error}\n{function}"))
}

#[track_caller]
fn assert_valid(function: &Function) {
    let outcome = cranelift_codegen::verify_function(function, &Flags::new(settings::builder()));
    outcome.unwrap_or_else(|errors| panic!("{errors}\n{function}"));
}
