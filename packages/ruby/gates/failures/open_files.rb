held = []
loop { held << File.open("/tmp/held", "w") } ### program_throw "Errno::EMFILE"
