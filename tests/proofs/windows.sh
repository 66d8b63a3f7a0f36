#!/usr/bin/env bash
# A smoke test of the kit on Windows Python, under Wine: bash tests/proofs/windows.sh [FOLDER]
# It needs Debian's wine and wine64, and micromamba. FOLDER keeps the set-up for the next run.
set -euo pipefail
kit=$(cd "$(dirname "$0")/../.." && pwd)
work=${1:-$(mktemp -d)}
mkdir -p "$work" && cd "$work"
export WINEPREFIX=$PWD/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml="

if [ ! -d venv ]; then
    micromamba create -q -y -p "$PWD/python" --platform win-64 -c conda-forge python=3.12
    # To Windows, this folder would have the same name as Lib.
    [ ! -d python/lib ] || mv python/lib python/lib-unix
    wineboot -i && wine winecfg -v win10
    wine python/python.exe -m venv --without-pip venv </dev/null 2>&1 | cat
    python3 -m pip install -q --target venv/Lib/site-packages --platform win_amd64 \
        --python-version 3.12 --only-binary :all: click colorama jinja2 psutil rich
fi
python3 -m pip install -q --target venv/Lib/site-packages --no-deps --upgrade "$kit"
cp "$kit/tests/proofs/windows.py" "$kit"/tests/specimens/answers/*.py .
wine venv/Scripts/python.exe windows.py </dev/null 2>&1 | cat
