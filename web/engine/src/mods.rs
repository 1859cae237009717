//! The data mod in the editor.

use crowntick_answers::{Answer, Chart};
use crowntick_battle::EngineBuilder;
use crowntick_battle::prelude::*;
use crowntick_files::Input;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::sheet::Sheet;
use crate::{BUILTIN, Listener, Reply};

const NAME: &str = "mod.ron";

fn builder(season: &str, text: &str) -> EngineBuilder {
    Engine::builder().game(crowntick_royale::ROYALE).season(season).mod_text(NAME, text)
}

/// The engine of a season, with a mod if there is one.
pub fn engine(season: &str, patch: Option<&str>) -> Result<Engine, Fault> {
    patch.map_or_else(|| BUILTIN.for_season(season), |text| builder(season, text).build())
}

#[derive(Serialize, Tsify)]
pub struct Problems(Vec<Problem>);

/// Its place counts in UTF-16, as JavaScript does.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    message: String,
    from: usize,
    to: usize,
    is_fault: bool,
}

/// What `crowntick check` finds.
#[wasm_bindgen(js_name = checkMod)]
pub fn check_mod(season: &str, text: &str) -> Reply<Problems> {
    let report = builder(season, text).check();
    let (faults, warnings) = (report.faults.iter().map(|it| (it, true)), report.warnings.iter().map(|it| (it, false)));
    let problems = faults.chain(warnings).map(|(fault, is_fault)| {
        let bytes = fault.bytes_in(NAME).unwrap_or_default();
        let [from, to] =
            [bytes.start, bytes.end].map(|end| text[..text.floor_char_boundary(end)].encode_utf16().count());
        Problem { message: fault.to_string(), from, to, is_fault }
    });
    Ok(Problems(problems.collect()).into_ts()?)
}

/// What `crowntick chart --changes` finds.
#[wasm_bindgen(js_name = modChanges)]
pub fn mod_changes(season: &str, text: &str, listener: &Listener) -> Reply<Sheet> {
    let answer = Chart::default().changes(&builder(season, text).build()?, None, listener)?;
    Ok(Sheet::from(answer.report()).into_ts()?)
}

/// The text of a file, if it is a mod. Beside the editor, RON that does not parse counts as one, so it can be mended.
#[wasm_bindgen(js_name = readMod)]
pub fn read_mod(name: &str, bytes: Vec<u8>, is_editing: bool) -> Option<String> {
    let bytes = bytes.into();
    let input = Input::held(name, &bytes);
    let text = input.path().extension().filter(|it| it.eq_ignore_ascii_case("ron")).and_then(|_| input.text().ok())?;
    let is_mod = match crowntick_files::parse_ron(name, &text) {
        Ok(file) => ["cards", "patch", "rules"].iter().any(|part| file.field(part).is_some()),
        Err(fault) => is_editing && fault.has_place(),
    };
    // The editor counts a line's end as one character.
    is_mod.then(|| text.replace("\r\n", "\n"))
}
