import re
import subprocess
from pathlib import Path

from PIL import Image
from support import PROGRAM, STOCK, rings, run_python, write_coco

import haarvest
from haarvest import _core

MANUAL = Path(__file__).parents[2] / "docs/python.md"


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("cones").mkdir()
    write_coco(Path("cones/train.json"), *rings(0, 12), ["cone"])
    write_coco(Path("cones/test.json"), *rings(1, 4), ["cone"])
    Image.fromarray(rings(2, 1)[0][0][..., ::-1]).save("street.png")
    monkeypatch.setattr("cv2.data.haarcascades", "")
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    exec("".join(blocks).replace("/usr/share/opencv4", str(STOCK)), {})
    assert "['cone' 'cone']" in capsys.readouterr().out


def test_the_command_has_the_version_of_the_package():
    assert subprocess.check_output([PROGRAM, "--version"], text=True) == f"haarvest {haarvest.__version__}\n"


def test_importing_it_needs_only_numpy():
    assert run_python("import sys, haarvest; print(sys.modules.keys() & {'cv2', 'tqdm', 'PIL'})") == "set()\n"


def test_the_stub_has_every_name_of_the_module():
    stub = Path(_core.__file__).with_name("_core.pyi").read_text()
    owners = [_core, *(value for value in vars(_core).values() if isinstance(value, type))]
    names = {name for owner in owners for name in vars(owner) if not name.startswith("_")}
    assert set(re.findall(r"^(?: *def |class |(?=\w+: ))([a-zA-Z]\w*)", stub, re.MULTILINE)) == names
