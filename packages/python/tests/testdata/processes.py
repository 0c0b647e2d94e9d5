"""Native Python passes this too, as far as the last section."""

import os
import subprocess
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import DEVNULL, PIPE, STDOUT, Popen, check_output, run

check = unittest.TestCase()
every_byte = bytes(range(256)) * 1000

words = ["a b", "$HOME", "`id`; *", "it's", "", "-n", "é\n", "{out}", os.fsdecode(b"\xff'\xfe")]
check.assertEqual(check_output(["printf", r"%s\0", *words]).split(b"\0")[:-1], [os.fsencode(word) for word in words])
done = run("tee /dev/stderr; exit 3", shell=True, input=every_byte, capture_output=True)
check.assertEqual((done.returncode, done.stdout, done.stderr), (3, every_byte, every_byte))
check.assertEqual(check_output(["cat"], input="é\r\n", encoding="latin-1"), "é\n")
check.assertRaises(UnicodeDecodeError, check_output, ["printf", r"\377"], text=True)
check.assertEqual(check_output("echo 1; echo 2 >&2; echo 3", shell=True, stderr=STDOUT), b"1\n2\n3\n")
check.assertEqual(check_output(["echo $0 $1", "a", "b"], shell=True), b"a b\n")
check.assertEqual(subprocess.getstatusoutput("echo no >&2; exit 2"), (2, "no"))
check.assertEqual(subprocess.getoutput("cat <<END\nhere\nEND"), "here")
check.assertEqual(subprocess.call("echo hidden; exit 4", shell=True, stdout=DEVNULL), 4)
check.assertRaises(subprocess.CalledProcessError, subprocess.check_call, ["false"])
check.assertEqual(os.waitstatus_to_exitcode(os.system("echo shown; exit 5")), 5)
check.assertEqual(os.popen("echo a").read(), "a\n")
check.assertEqual(os.popen("exit 1").close(), 256)
with os.popen("cat >piped", "w") as pipe:
    pipe.write("in")
check.assertEqual(Path("piped").read_text(), "in")

check.assertRaisesRegex(FileNotFoundError, "'no-such-program'", run, ["no-such-program"])
check.assertRaisesRegex(FileNotFoundError, "'./absent'", run, ["./absent"], stderr=DEVNULL)
check.assertRaises(FileNotFoundError, run, "echo a")
check.assertRaises(FileNotFoundError, run, ["A=1", "true"])
check.assertRaises(PermissionError, run, ["./piped"])
check.assertRaisesRegex(FileNotFoundError, "'absent'", run, ["touch", "stray"], cwd="absent")
assert not os.path.exists("stray")
check.assertEqual(run("no-such-program", shell=True, stderr=DEVNULL).returncode, 127)
check.assertEqual(run(["bash", "-c", "no-such-program"], stderr=DEVNULL).returncode, 127)
with check.assertRaises(subprocess.TimeoutExpired) as caught:
    run("echo early; sleep 30", shell=True, stdout=PIPE, timeout=2)
check.assertEqual(caught.exception.stdout, b"early\n")

os.makedirs("a/b c")
Path("a/b c/file").write_bytes(every_byte)
check.assertEqual(check_output(["ls"], cwd=Path("a/b c").absolute()), b"file\n")
os.chdir("a")
check.assertEqual(check_output(["ls"]), b"b c\n")
with open("b c/file", "rb") as source, open("copy", "wb") as copy:
    run(["cat"], stdin=source, stdout=copy)
check.assertEqual(Path("copy").read_bytes(), every_byte)
os.environ["FIRST"] = "1 '"
check.assertEqual(check_output("echo $FIRST $SECOND", shell=True, env={**os.environ, "SECOND": "2"}), b"1 ' 2\n")

check.assertEqual(Popen(["cat"], stdin=PIPE, stdout=PIPE, stderr=PIPE).communicate(every_byte), (every_byte, b""))
first = Popen(["printf", r"b\na\n"], stdout=PIPE)
second = Popen(["sort"], stdin=first.stdout, stdout=PIPE, text=True)
first.stdout.close()
check.assertEqual((list(second.stdout), second.wait(), first.wait()), (["a\n", "b\n"], 0, 0))
server = Popen("echo ready; exec sleep 30", shell=True, stdout=PIPE, text=True)
check.assertEqual((server.stdout.readline(), server.poll()), ("ready\n", None))
check.assertRaises(subprocess.TimeoutExpired, server.wait, 0.01)
server.terminate()
check.assertEqual(server.wait(), -15)

# Each of these ends only if the other has begun.
meet = "touch {}; until [ -e {} ]; do sleep 0.01; done"
with ThreadPoolExecutor() as pool:
    lines = meet.format("x", "y"), meet.format("y", "x")
    check.assertEqual(list(pool.map(lambda line: subprocess.call(line, shell=True, timeout=20), lines)), [0, 0])
with Popen(meet.format("p", "q"), shell=True) as waiting:
    time.sleep(0.01)
    run(meet.format("q", "p"), shell=True, timeout=20)
check.assertEqual(waiting.returncode, 0)

# What cannot be done is refused.
check.assertRaisesRegex(ValueError, "preexec_fn is not supported", run, ["true"], preexec_fn=print)
talker = Popen(["cat"], stdin=PIPE, stdout=PIPE)
talker.stdin.write(b"one\n")
check.assertEqual(talker.stdout.readline(), b"one\n")
check.assertRaisesRegex(BrokenPipeError, "write everything before reading", talker.stdin.write, b"two\n")
talker.wait()
