//! GraphDefs as a format of an `opt` tool.

use std::num::NonZeroUsize;
use std::path::Path;

use drr_ir::SourceText;
use drr_ir::opt::{Catalog, Failure, Format, Job, Places, Program, Protobuf};
use drr_runtime::{Driver, Explanation, Ir, Report, RewriteError, Violation};

use crate::proto::parse_text;
use crate::{Graph, GraphDef, NodePlaces, TextPosition};

/// Makes a [`Tool`](drr_ir::opt::Tool) read and write GraphDefs, in binary and in text.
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
        format_named(path).is_some()
    }

    fn claims_content(&self, head: &[u8]) -> bool {
        Protobuf::of(head).is_some()
    }

    fn run(&self, job: &mut Job<'_>) -> Result<(), Failure> {
        let (arguments, output) = (job.arguments(), job.output_path());
        if let Some(path) = output.filter(|path| has_ending(path, ".mlir")) {
            let (input, output) = (job.input_name(), path.display());
            return Err(Failure::usage(format!(
                "{input} cannot be converted to the format of {output}"
            )));
        }
        let input = format_named(&arguments.input).or_else(|| Protobuf::of(&job.peek()));
        let (mut file, source) = read(job, input)?;
        if let Some(names) = &arguments.feed {
            let names = names.iter().map(|name| name.trim());
            (file.set_feeds(&Vec::from_iter(names.filter(|name| !name.is_empty()))))
                .map_err(|error| Failure::usage(format!("--feed: {error}")))?;
        }
        let catalog = (self.catalog)();
        if arguments.explain.is_some() || arguments.stats || arguments.trace {
            (file.rehearse(&job.driver(&catalog)?)).map_err(Failure::input)?;
        }
        let (graphs, nodes) = file.graphs_and_places();
        job.transform(
            &catalog,
            &mut Graphs(graphs),
            &InputPlaces { source, nodes },
        )?;
        job.write_output(|out| match output.and_then(format_named).or(input) {
            Some(Protobuf::Text) => file.write_text(out),
            _ => file.write_binary(out),
        })?;
        if arguments.feed.is_none() && arguments.max_rewrites.is_none() {
            let note = match file.count_waiting_rewrites(&job.driver(&catalog)?) {
                0 => return Ok(()),
                1 => "1 rewrite waits".to_owned(),
                count => format!("{count} rewrites wait"),
            };
            job.note(format!(
                "{note} for --feed, because any node may be fed; name those that are, or say `--feed=`"
            ));
        }
        Ok(())
    }
}

/// The input, and its text for messages, which is empty for a binary file.
fn read(
    job: &Job<'_>,
    format: Option<Protobuf>,
) -> Result<(GraphDef, SourceText<'static>), Failure> {
    let bytes = job.read_input()?;
    let (file, text) = if format == Some(Protobuf::Text) {
        let (text, _, is_lossy) = encoding_rs::UTF_8.decode(&bytes);
        let intact = match is_lossy {
            true => parse_text::check_strings_intact(&text),
            false => Ok(()),
        };
        (
            intact.and_then(|()| GraphDef::from_text(&text)),
            text.into_owned(),
        )
    } else {
        (GraphDef::from_binary(bytes), String::new())
    };
    let source = SourceText::new(job.input_name(), text.into_bytes());
    match file {
        Ok(file) => Ok((file, source)),
        Err(error) => Err(Failure::Input(render(
            &source,
            error.position,
            &error.message,
        ))),
    }
}

fn format_named(path: &Path) -> Option<Protobuf> {
    let endings = [
        (".pb", Protobuf::Binary),
        (".pbtxt", Protobuf::Text),
        (".pb.txt", Protobuf::Text),
    ];
    (endings.into_iter()).find_map(|(ending, format)| has_ending(path, ending).then_some(format))
}

fn has_ending(path: &Path, ending: &str) -> bool {
    let path = path.as_os_str().as_encoded_bytes();
    path[path.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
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
