//! Writes a module's JavaScript bindings into a folder. Unlike an installed `wasm-bindgen`, it always has the version in
//! `Cargo.lock`, which the two must share.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the module and a folder".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true).omit_default_module_path(true);
    let mut output = bindgen.generate_output()?;
    // `web/build` sorts the functions by these names. Like copies of a generic then lie together, and gzip a tenth smaller.
    for function in output.wasm_mut().funcs.iter_mut() {
        if let (Some(name), walrus::FunctionKind::Local(body)) = (&mut function.name, &function.kind) {
            let generic = name.rsplit_once("::h").map_or(name.as_str(), |(generic, _hash)| generic);
            *name = format!("{generic} {:08} {name}", body.size());
        }
    }
    Ok(output.emit(folder)?)
}
