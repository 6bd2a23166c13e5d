// Fills public/engine/ with Pyodide, this package's wheel and the wheels that it needs.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import process from "node:process";
import { deflateSync } from "node:zlib";
import { loadPyodide, version } from "pyodide";

process.chdir(path.join(import.meta.dirname, "..", ".."));
const pip = (...words) =>
  execFileSync(
    process.env.PYTHON ?? "python3",
    ["-m", "pip", "-q", "--disable-pip-version-check", ...words],
    {
      stdio: "inherit",
    },
  );
const emptied = (folder) => {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  return folder;
};

const [requirements, script] = [
  "web/engine/requirements.txt",
  fs.readFileSync("web/engine/archives.py", "utf8"),
];
const pyodide = await loadPyodide();
const archives = pyodide.runPython(`${script}\nsys.modules[__name__]`);
const mounted = (folder) => {
  const inside = `/mounted/${path.basename(folder)}`;
  pyodide.mountNodeFS(inside, fs.realpathSync(folder));
  return inside;
};

// Packing the libraries takes a while, so they are kept until what they are made from changes.
const digest = createHash("sha256")
  .update(version + script + fs.readFileSync(requirements))
  .digest("hex");
const libraries = `web/node_modules/.cache/mmstats-${digest.slice(0, 12)}`;
if (!fs.existsSync(libraries)) {
  const { abi_version: abi, python } = pyodide.lockfile.info;
  const [part, platform] = [emptied(`${libraries}.part`), `pyemscripten_${abi}_wasm32`];
  pip(
    "download",
    "--no-deps",
    "--platform",
    platform,
    "--python-version",
    python,
    "-r",
    requirements,
    "-d",
    part,
  );
  archives.pack_libraries(mounted(part));
  fs.renameSync(part, libraries);
}
const [out, wheel] = [emptied("web/public/engine"), emptied("web/.wheel")];
fs.cpSync(libraries, out, { recursive: true, filter: (file) => !file.endsWith(".whl") });
pip("wheel", "--no-deps", "--wheel-dir", wheel, ".");
const inside = mounted(out);
archives.pack_package(mounted(wheel), mounted("examples"), inside);
fs.rmSync(wheel, { recursive: true });

// Under its version, so that a browser's cache cannot mix two of them.
const manifest = { ...JSON.parse(archives.manifest(inside)), pyodide: `pyodide-${version}/` };
const runtime = emptied(`${out}/${manifest.pyodide}`);
for (const name of ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"]) {
  const [bytes, packed] = [fs.readFileSync(`web/node_modules/pyodide/${name}`), name.endsWith(".wasm")];
  const copy = runtime + name + (packed ? ".deflate" : "");
  fs.writeFileSync(copy, packed ? deflateSync(bytes) : bytes);
  if (!name.endsWith(".mjs")) manifest.bytes += fs.statSync(copy).size;
}
fs.writeFileSync(`${out}/manifest.json`, JSON.stringify(manifest));
