import atexit
import gzip


class Holder:
    file = open("held.txt", "w")


Holder.file.write("held é")
plain = open("plain.txt", "w")
plain.write("plain")
packed = gzip.open("packed.gz", "wt")
packed.write("packed")
atexit.register(plain.write, " and last")
print("no line end", end="")
raise ValueError("after the writes")
