//! GraphDefs as a format of an `opt` tool.

use std::num::NonZeroUsize;
use std::path::Path;

use drr_ir::SourceText;
use drr_ir::opt::{Catalog, Failure, Format, Job, Places, Program};
use drr_runtime::{Driver, Explanation, Ir, Report, RewriteError, Violation};

use crate::{Graph, GraphDef, NodePlaces, TextPosition};

/// Makes a [`Tool`](drr_ir::opt::Tool) read and write `.pb` and `.pbtxt` files.
pub struct GraphDefFormat {
    catalog: fn() -> Catalog<Graph>,
}

impl GraphDefFormat {
    /// `catalog` gives the tool's rule sets, under the same names, for [`Graph`].
    pub fn new(catalog: fn() -> Catalog<Graph>) -> Self {
        Self { catalog }
    }
}

impl Format for GraphDefFormat {
    fn claims(&self, path: &Path) -> bool {
        Encoding::of(path).is_some()
    }

    fn run(&self, job: &mut Job<'_>) -> Result<(), Failure> {
        let input = Encoding::of(&job.arguments().input);
        let output = job.output_path();
        if let Some(path) = output.filter(|path| has_extension(path, "mlir")) {
            let (input, output) = (job.input_name(), path.display());
            return Err(Failure::usage(format!(
                "{input} cannot be converted to the format of {output}"
            )));
        }
        let (mut file, source) = if input == Some(Encoding::Text) {
            let source = SourceText::new(job.input_name(), job.read_input()?);
            let text = str::from_utf8(source.bytes()).map_err(|error| {
                Failure::Input(source.render_at(
                    error.valid_up_to(),
                    "this is not UTF-8 text; a binary GraphDef is named .pb",
                ))
            })?;
            (GraphDef::from_text(text), source)
        } else {
            (
                GraphDef::from_binary(job.read_input()?),
                SourceText::new(job.input_name(), Vec::new()),
            )
        };
        let file = file
            .as_mut()
            .map_err(|error| Failure::Input(render(&source, error.position, &error.message)))?;
        let (graphs, nodes) = file.graphs_and_places();
        job.transform(
            &(self.catalog)(),
            &mut Graphs(graphs),
            &InputPlaces { source, nodes },
        )?;
        job.write_output(|out| match output.and_then(Encoding::of).or(input) {
            Some(Encoding::Text) => file.write_text(out),
            _ => file.write_binary(out),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Binary,
    Text,
}

impl Encoding {
    fn of(path: &Path) -> Option<Self> {
        let encodings = [("pb", Self::Binary), ("pbtxt", Self::Text)];
        encodings
            .into_iter()
            .find_map(|(extension, encoding)| has_extension(path, extension).then_some(encoding))
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

struct Graphs<'a>(&'a mut [Graph]);

impl Program<Graph> for Graphs<'_> {
    fn verify(&self, driver: &Driver<'_, Graph>) -> Vec<Violation> {
        self.0
            .iter()
            .flat_map(|graph| driver.verify(graph))
            .collect()
    }

    fn explain(&mut self, driver: &Driver<'_, Graph>, rule: &str) -> Option<Explanation> {
        self.0
            .iter_mut()
            .filter_map(|graph| driver.explain(graph, rule))
            .reduce(|mut all, more| {
                all.merge(more);
                all
            })
    }

    fn rewrite(
        &mut self,
        driver: &Driver<'_, Graph>,
        threads: NonZeroUsize,
    ) -> Result<Report, RewriteError> {
        let mut worker = driver.worker();
        let mut graphs: Vec<_> = self.0.iter_mut().collect();
        worker.run_all(&mut graphs, |graph| graph.ops().count(), threads)?;
        Ok(worker.finish())
    }
}

struct InputPlaces<'a> {
    /// Empty for a binary file.
    source: SourceText<'static>,
    nodes: &'a NodePlaces,
}

impl Places for InputPlaces<'_> {
    fn place(&self, position: usize) -> String {
        let place = self.nodes.get(position);
        match place.position {
            Some(position) => format!("{} ({place})", self.source.place(position.offset)),
            None => format!("{} ({place})", self.source.name()),
        }
    }

    fn render_error(&self, position: usize, message: &str) -> String {
        let place = self.nodes.get(position);
        render(&self.source, place.position, &format!("{place}: {message}"))
    }
}

fn render(source: &SourceText<'_>, position: Option<TextPosition>, message: &str) -> String {
    match position {
        Some(position) => source.render_at(position.offset, message),
        None => format!("{}: error: {message}\n", source.name()),
    }
}
