//! What the page calls.

use crate::conversation::{Conversation, Turn};
use crate::outcome::Outcome;
use crate::project::Project;
use crate::uploads::{self, Upload};
use gridstep_app::workspace::Workspace;
use gridstep_program::class::{self, Folder, Tested};
use gridstep_program::{HARNESS, Program, Report};
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

type Throws<T> = Result<T, JsError>;

fn to_js(value: &(impl Serialize + ?Sized)) -> Throws<JsValue> {
    Ok(value.serialize(&Serializer::json_compatible())?)
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Project")]
    pub type JsProject;
}

impl JsProject {
    fn read(&self) -> Throws<Project> {
        Ok(from_value(self.into())?)
    }
}

#[wasm_bindgen(js_name = readProject, unchecked_return_type = "Project")]
pub fn read_project(text: &str) -> Throws<JsValue> {
    to_js(&Project::read(text))
}

#[wasm_bindgen(js_name = writeProject)]
pub fn write_project(project: &JsProject) -> Throws<String> {
    Ok(project.read()?.write())
}

/// Throws if its options make no sense.
#[wasm_bindgen(js_name = checkOptions)]
pub fn check_options(project: &JsProject) -> Throws<()> {
    Ok(project.read()?.settings().map(drop)?)
}

#[wasm_bindgen(js_name = importsNumpy)]
pub fn imports_numpy(project: &JsProject) -> Throws<bool> {
    Ok(project.read()?.imports_numpy())
}

/// Of a longer file, one byte more is enough for `readUpload` to refuse it.
#[wasm_bindgen(js_name = mostBytes)]
pub fn most_bytes() -> usize {
    class::MOST_SOURCE_BYTES
}

/// Whether a file or folder of this name was left by a tool, and need not be read.
#[wasm_bindgen(js_name = isLitter)]
pub fn is_litter(name: &str) -> bool {
    Folder::ignores(name)
}

#[wasm_bindgen(js_name = readUpload, unchecked_return_type = "Upload")]
pub fn read_upload(name: String, bytes: &[u8]) -> Throws<JsValue> {
    to_js(&Upload { name, text: class::source_text(bytes) })
}

#[wasm_bindgen(js_name = sortUploads, unchecked_return_type = "Sorted")]
pub fn sort_uploads(
    project: &JsProject,
    #[wasm_bindgen(unchecked_param_type = "Upload[]")] uploads: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Intent")] intent: JsValue,
) -> Throws<JsValue> {
    to_js(&uploads::sort(&project.read()?, from_value(uploads)?, from_value(intent)?))
}

#[wasm_bindgen(js_name = fieldGroups, unchecked_return_type = "FieldGroup[]")]
pub fn field_groups() -> Throws<JsValue> {
    to_js(&crate::fields::field_groups()[..])
}

#[wasm_bindgen(unchecked_return_type = "[name: string, text: string][]")]
pub fn harness() -> Throws<JsValue> {
    to_js(HARNESS)
}

#[wasm_bindgen]
pub struct Test {
    conversation: Conversation,
    report: Option<Report>,
}

#[wasm_bindgen]
impl Test {
    /// `maps` are workspace files, whose maps are tried first.
    #[wasm_bindgen(constructor)]
    pub fn new(project: &JsProject, maps: Vec<String>) -> Throws<Test> {
        let project = project.read()?;
        let mut settings = project.settings()?;
        for file in maps {
            settings.maps.push(Workspace::load(&file)?.grid()?.clone());
        }
        let clock = || js_sys::Date::now() / 1000.0;
        let conversation = Conversation::new(Program::Python(project.files), settings, clock);
        Ok(Self { conversation, report: None })
    }

    /// Takes time that went into starting Python off the test's clock.
    pub fn excuse(&mut self, seconds: f64) {
        self.conversation.excuse(seconds);
    }

    /// The next question, or `null` once there is an outcome.
    #[wasm_bindgen(unchecked_return_type = "Question | null")]
    pub fn resume(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Reply | null")] reply: JsValue,
    ) -> Throws<JsValue> {
        match self.conversation.resume(from_value(reply)?)? {
            Turn::Ask(question) => return to_js(&question),
            Turn::Done(report) => self.report = Some(*report),
        }
        Ok(JsValue::NULL)
    }

    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn outcome(&self) -> Throws<JsValue> {
        to_js(&Outcome::from(self.report()?))
    }

    fn report(&self) -> Throws<&Report> {
        self.report.as_ref().ok_or_else(|| JsError::new("the test has not ended"))
    }
}

/// The results of a class, in the order in which they came.
#[wasm_bindgen]
#[derive(Default)]
pub struct Results(Vec<Tested>);

#[wasm_bindgen]
impl Results {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn add(&mut self, name: &str, project: &JsProject, test: &Test) -> Throws<JsValue> {
        self.push(Tested::new(name, test.report()?.clone(), &project.read()?.files))
    }

    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn refuse(&mut self, name: &str, why: &str) -> Throws<JsValue> {
        self.push(Tested::refused(name, why))
    }

    pub fn tally(&self) -> String {
        class::tally(&self.0)
    }

    pub fn csv(&self) -> String {
        class::csv(&self.0)
    }

    pub fn gradescope(&self) -> String {
        class::gradescope(&self.0)
    }

    fn push(&mut self, tested: Tested) -> Throws<JsValue> {
        let outcome = to_js(&Outcome::from(&tested.report));
        self.0.push(tested);
        outcome
    }
}
