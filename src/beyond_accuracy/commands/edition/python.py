"""A Python for the browser: Pyodide's core from npm, wheels from PyPI, and this package."""

import json
import runpy
import shutil
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo
from zlib import crc32

from beyond_accuracy.resources import shipped

HERE = Path(__file__).parent
TOOLS, PYODIDE = "tools", "static/pyodide"  # in the workshop. JupyterLite looks for the second
LOCK = "pyodide-lock.json"
CORE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK]


def fetch(workshop: Path) -> None:
    """Download all that the build needs. pip and npm keep copies for the next time."""
    npm = shutil.which("npm")
    if npm is None:
        raise ValueError(
            "The browser edition needs npm, to download Python for the browser. Install Node.js, "
            "or leave out --notebooks."
        )
    print("Downloading JupyterLite, and Python for the browser", file=sys.stderr, flush=True)
    _pip("install", "--target", workshop / TOOLS, "--requirement", HERE / "tools.txt")
    constants = runpy.run_path(str(workshop / TOOLS / "jupyterlite_pyodide_kernel/constants.py"))
    wanted = f"pyodide@{constants['PYODIDE_VERSION']}"
    _download("npm", npm, "pack", wanted, "--fetch-retries=1", "--pack-destination", workshop)

    folder = workshop / PYODIDE
    folder.mkdir(parents=True)
    with tarfile.open(next(workshop.glob("pyodide-*.tgz"))) as archive:
        for name in CORE:
            if member := archive.extractfile(f"package/{name}"):
                (folder / name).write_bytes(member.read())
    info = json.loads((folder / LOCK).read_bytes())["info"]
    target = [f"--python-version={info['python']}"]
    target += [f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    _pip("download", *target, "--dest", folder, "--requirement", HERE / "wheels.txt")
    _write_our_wheel(folder)
    packages = {entry["name"]: entry for entry in map(_entry, sorted(folder.glob("*.whl")))}
    (folder / LOCK).write_text(json.dumps({"info": info, "packages": packages}))


def settings(workshop: Path) -> dict[str, object]:
    """For the kernel. It loads every package while it starts, and asks PyPI for none."""
    lock = (workshop / PYODIDE / LOCK).read_bytes()
    # The hash keeps a browser from using the list that it cached before a rebuild.
    address = f"./{PYODIDE}/{LOCK}?{sha256(lock).hexdigest()[:12]}"
    listed = json.loads(lock)
    version = listed["info"]["python"].rpartition(".")[0]
    startup = {"PYTHONSTARTUP": f"/lib/python{version}/site-packages/beyond_accuracy/startup.py"}
    options = {"lockFileURL": address, "packages": list(listed["packages"]), "env": startup}
    return {"disablePyPIFallback": True, "loadPyodideOptions": options}


def modules(workshop: Path) -> set[str]:
    """The names that can be imported."""
    found = set(sys.stdlib_module_names)
    for wheel in (workshop / PYODIDE).glob("*.whl"):
        with ZipFile(wheel) as archive:
            found |= {Path(Path(name).parts[0]).stem for name in archive.namelist()}
    return found


def _pip(*words: str | Path) -> None:
    options = ["--quiet", "--no-deps", "--only-binary=:all:", "--disable-pip-version-check"]
    _download("pip", sys.executable, "-m", "pip", *words, *options, "--retries=1")


def _download(tool: str, *command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = "\n".join(f"  {line:.200}" for line in done.stderr.strip().splitlines()[-3:])
        raise ValueError(
            f"The browser edition needs the network, and {tool} could not download its part. "
            f"Without --notebooks, the site needs none. {tool} said:\n{said}"
        )


def _write_our_wheel(folder: Path) -> None:
    """Named after its content, so that a browser cannot take an older one from its cache."""
    package = HERE.parents[1]
    files = {f.relative_to(package).as_posix(): f for f in package.rglob("*") if f.is_file()}
    files = {n: f for n, f in files.items() if not n.startswith(("commands/", "notebooks/"))}
    files |= {f"data/{file.name}": file for file in shipped("data").iterdir() if file.is_file()}
    files["startup.py"] = HERE / "startup.py"
    content = {
        f"beyond_accuracy/{name}": files[name].read_bytes()
        for name in sorted(files)
        if not name.endswith(".pyc")
    }
    version = f"0.{crc32(b''.join(content.values()))}"
    about = f"Metadata-Version: 2.1\nName: beyond-accuracy\nVersion: {version}\n"
    content[f"beyond_accuracy-{version}.dist-info/METADATA"] = about.encode()
    with ZipFile(folder / f"beyond_accuracy-{version}-py3-none-any.whl", "w") as wheel:
        for name, data in content.items():
            wheel.writestr(ZipInfo(name), data, ZIP_DEFLATED)


def _entry(wheel: Path) -> dict[str, object]:
    name, version, *_ = wheel.name.split("-")
    return {
        "name": name.replace("_", "-").lower(),
        "version": version,
        "file_name": wheel.name,
        "sha256": sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "imports": [],
        "depends": [],
    }
