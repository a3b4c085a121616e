"""usage: complete.py SHELL FOLDER LINE. Types LINE and a tab into a real shell, and prints the words that result."""
import os
import pty
import shlex
import signal
import sys

shell, folder, line = sys.argv[1:]
tool = line.split()[0]
argv, load = {
    "bash": (["bash", "--norc", "-i"], f"source {shlex.quote(folder)}/bash/{tool}"),
    "zsh": (["zsh", "-f", "-i"],
            f"fpath=({shlex.quote(folder)}/zsh $fpath); autoload compinit; compinit -u -d ./zcompdump"),
}[shell]

signal.alarm(120)
pid, terminal = pty.fork()
if not pid:
    os.execvpe(argv[0], argv, {**os.environ, "TERM": "xterm", "HISTFILE": os.devnull})


def read_until(mark):
    seen = b""
    while mark not in seen:
        seen += os.read(terminal, 4096)
    return seen.decode()


os.write(terminal, f'{load}; {tool}() {{ echo "<""<$*>"">"; }}; PS1=re""ady\n'.encode())
read_until(b"ready")
os.write(terminal, f"{line}\t\n".encode())
print(read_until(b">>").split("<<")[1].split(">>")[0])
os.kill(pid, signal.SIGKILL)
