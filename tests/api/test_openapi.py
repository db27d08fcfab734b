import subprocess
import sys
from pathlib import Path


def test_no_generated_request_gives_a_500(server, tmp_path):
    schemathesis = Path(sys.executable).with_name("schemathesis")
    options = ["--checks", "not_a_server_error", "--phases", "fuzzing", "--max-examples", "12", "--seed", "1"]
    options += ["--suppress-health-check", "all", "--request-timeout", "60", "--no-color"]
    ended = subprocess.run(
        [schemathesis, "run", f"{server.url}/openapi.json", *options], cwd=tmp_path, capture_output=True, text=True
    )
    assert ended.returncode == 0, ended.stdout[-4000:]
