//! Building the static site.
//!
//! Every file but the pages goes in a folder that is named after the hash of them all. So no cache
//! can give a page the files of another version.

use std::{
    collections::BTreeMap,
    env, fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// A file in a later folder takes the place of one with its name.
const SOURCES: [&str; 3] = ["nibbles-web/page", "site/page", "site/workers"];
const ONLY_FOR_CHECKS: [&str; 3] = ["protocol.js", "mud/views.js", "tsconfig.json"];
const ONLY_FOR_A_SERVER: [&str; 3] = ["connection.js", "http.js", "refusal.html"];
/// Each page's source, and the folder whose index it is.
const PAGES: [(&str, &str); 3] =
    [("front.html", "./"), ("mud/index.html", "mud/"), ("index.html", "nibbles/")];

type Files = BTreeMap<String, Vec<u8>>;

/// Returns the folder that it has written.
pub fn build() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).context("no workspace")?;
    let target = root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let libraries =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).output()?;
    ensure!(
        Path::new(String::from_utf8(libraries.stdout)?.trim()).is_dir(),
        "Rust's WebAssembly target is missing. To add it, run: rustup target add {TARGET}"
    );

    let mut files = Files::new();
    for folder in SOURCES {
        read_all(&root.join("crates").join(folder), "", &mut files)?;
    }
    let bindings = target.join("site-bindings");
    for game in ["mud", "nibbles"] {
        compile(game, root, &target, &bindings)?;
    }
    read_all(&bindings, "", &mut files)?;
    let unused = [&ONLY_FOR_CHECKS[..], &ONLY_FOR_A_SERVER].concat();
    files.retain(|name, _| !name.ends_with(".ts") && !unused.contains(&name.as_str()));

    let site = target.join("site");
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    for (name, bytes) in arrange(files)? {
        let path = site.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&site))?;
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
    }
    eprintln!("The site is in {}", site.display());
    Ok(site)
}

fn compile(game: &str, root: &Path, target: &Path, bindings: &Path) -> Result<()> {
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["build", "--locked", "-p", "site", "--profile", "wasm", "--target", TARGET])
        .args(["--features", game, "--target-dir"])
        .arg(target)
        .current_dir(root)
        .status()?;
    ensure!(status.success(), "{game} could not be compiled");
    let (module, name) = (target.join(TARGET).join("wasm/site.wasm"), format!("{game}-rules"));
    Bindgen::new()
        .input_path(module)
        .out_name(&name)
        .web(true)?
        .omit_default_module_path(false)
        .remove_name_section(true)
        .typescript(true)
        .generate(bindings)
}

fn read_all(folder: &Path, prefix: &str, files: &mut Files) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_all(&entry.path(), &format!("{name}/"), files)?;
        } else {
            files.insert(name, fs::read(entry.path())?);
        }
    }
    Ok(())
}

/// Puts each file where it is served, and fills in the names that depend on the version.
fn arrange(mut files: Files) -> Result<Files> {
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    let version = format!("{:016x}", hasher.finish());
    let mut take = |name: &str| -> Result<String> {
        Ok(String::from_utf8(files.remove(name).with_context(|| format!("there is no {name}"))?)?)
    };
    let (head, offline, mut texts) = (take("head.html")?, take("offline.js")?, Vec::new());
    for (source, folder) in PAGES {
        let top = if folder == "./" { "" } else { "../" };
        let page = take(source)?.replacen("<title>", &format!("{head}<title>"), 1);
        let page = page.replace("{root}", &format!("{top}{version}/")).replace("{top}", top);
        texts.push((format!("{folder}index.html"), page));
    }
    texts.push(("manifest.json".into(), take("manifest.json")?.replace("{version}", &version)));

    let mut site: Files =
        files.into_iter().map(|(name, bytes)| (format!("{version}/{name}"), bytes)).collect();
    let pages = PAGES.iter().map(|page| page.1).chain(["manifest.json"]);
    let addresses: Vec<&str> = pages.chain(site.keys().map(String::as_str)).collect();
    let offline = offline.replace("{version}", &version).replace("{files}", &addresses.join(" "));
    texts.push(("offline.js".into(), offline));
    site.extend(texts.into_iter().map(|(name, text)| (name, text.into())));
    Ok(site)
}
