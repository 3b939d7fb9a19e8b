//! What a Python file imports. It goes by lines, so that a file with a syntax error still tells.

/// Modules that a search is likely to import from Python or from a well-known package.
const WELL_KNOWN: &str = "abc argparse array ast bisect code collections copy csv dataclasses \
    datetime decimal enum fileinput fractions functools glob heapq inspect io itertools json \
    logging math matplotlib numbers numpy operator os pandas pathlib pickle pprint pygame queue \
    random re select statistics string sys test threading time timeit tkinter token traceback \
    turtle types typing unittest warnings";

/// `import a.b` or `from a import b`, each of which may mean the files of both `a` and `a.b`.
pub struct Import<'a> {
    /// How many dots it starts with.
    pub dots: usize,
    pub module: &'a str,
    pub names: Vec<&'a str>,
}

impl Import<'_> {
    pub fn is_well_known(&self) -> bool {
        self.dots == 0 && WELL_KNOWN.split(' ').any(|name| name == self.module)
    }

    /// The files that it may stand for.
    pub fn paths(&self) -> Vec<String> {
        let parts: Vec<&str> = self.module.split('.').filter(|part| !part.is_empty()).collect();
        let packages = (1..=parts.len()).map(|length| parts[..length].join("/"));
        let members = self.names.iter().map(|name| [&parts[..], &[name]].concat().join("/"));
        let files = |path| [format!("{path}.py"), format!("{path}/__init__.py")];
        packages.chain(members).flat_map(files).collect()
    }

    /// Whether `module` defines something that `importer` takes from this import.
    pub fn is_served_by(&self, module: &str, importer: &str) -> bool {
        let mut defined = module.lines().filter_map(|line| {
            first_name(line.strip_prefix("def ").or_else(|| line.strip_prefix("class "))?)
        });
        defined.any(|name| {
            self.names.contains(&name) || importer.contains(&format!("{}.{name}", self.module))
        })
    }
}

pub fn imports(source: &str) -> Vec<Import<'_>> {
    let code = source.lines().map(|line| line.split('#').next().unwrap_or_default());
    let mut found = Vec::new();
    for statement in code.flat_map(|line| line.split([';', ':'])).map(str::trim) {
        if let Some(modules) = statement.strip_prefix("import ") {
            found.extend(listed(modules).map(|module| Import { dots: 0, module, names: vec![] }));
        } else if let Some(rest) = statement.strip_prefix("from ")
            && let Some((dotted, names)) = rest.trim().split_once(" import")
        {
            let module = dotted.trim_start_matches('.');
            let dots = dotted.len() - module.len();
            found.push(Import { dots, module: module.trim(), names: listed(names).collect() });
        }
    }
    found
}

fn listed(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter_map(first_name)
}

fn first_name(text: &str) -> Option<&str> {
    let is_break = |letter: char| !letter.is_alphanumeric() && !"_.".contains(letter);
    text.split(is_break).find(|word| !word.is_empty())
}
