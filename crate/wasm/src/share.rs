//! Sharing, for the site and for `embed.html`.

use super::convert::{read_options, to_js};
use super::thrown::Throws;
use super::widget::Widget;
use gridstep_app::session::{Session, Sharing, Way};
use gridstep_app::workspace::{Consent, parse_fragment};
use gridstep_core::choice::Choice;
use wasm_bindgen::prelude::*;
use web_sys::Url;

#[wasm_bindgen]
impl Widget {
    #[wasm_bindgen(unchecked_return_type = "Snippet")]
    pub fn share(
        &self,
        way: &str,
        site: &str,
        #[wasm_bindgen(unchecked_param_type = "Record<string, string>")] look: &JsValue,
        #[wasm_bindgen(unchecked_param_type = r#"("step" | "answer" | "program")[]"#)] allowed: Vec<
            String,
        >,
        script: &str,
    ) -> Throws<JsValue> {
        let mut settings = Vec::new();
        read_options(look, &mut |name, value| {
            let value = value.as_string().filter(|value| !value.is_empty());
            settings.extend(value.map(|value| (name.to_owned(), value)));
            Ok(())
        })?;
        let has = |part: &str| allowed.iter().any(|name| name == part);
        let consent = Consent { step: has("step"), answer: has("answer"), program: has("program") };
        let workspace = self.session.workspace().shared(consent);
        let host =
            Url::new(site).ok().filter(|_| site.starts_with("http")).map(|url| url.hostname());
        let sharing = Sharing { workspace, site, host: host.as_deref(), look: &settings };
        Ok(to_js(&sharing.snippet(Way::parse("way", way)?, script)?))
    }
}

#[wasm_bindgen(js_name = waysToShare, unchecked_return_type = "[name: string, label: string][]")]
pub fn ways_to_share() -> JsValue {
    to_js(Way::WORDS)
}

/// The workspace file that a link's fragment stands for.
#[wasm_bindgen(js_name = readLink)]
pub fn read_link(fragment: &str) -> Throws<String> {
    Ok(Session::open(None, &parse_fragment(fragment)?)?.workspace().save()?)
}
