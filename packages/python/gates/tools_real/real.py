from lib import everything, filesystem

print(everything.echo("hi").text)
print(everything.get_structured_content(location="Chicago")["conditions"])
print(filesystem.read_text_file("note.txt")["content"])
