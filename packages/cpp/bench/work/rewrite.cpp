// Parses a JSON file without spaces, changes it and writes it again. The standard library has no parser.
#include <fstream>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

struct Json {
  // text is a scalar as it was written, or else an opening bracket.
  std::string key, text;
  std::vector<Json> members;

  Json& operator[](const std::string& name) {
    for (auto& member : members) {
      if (member.key == '"' + name + '"') return member;
    }
    throw std::out_of_range(name);
  }
};

Json parse(const std::string& in, size_t& at) {
  Json value;
  size_t start = at;
  if (in[at] == '[' || in[at] == '{') {
    value.text = in[at++];
    while (in[at] != ']' && in[at] != '}') {
      std::string key = value.text == "{" ? parse(in, at).text : "";
      at += !key.empty();
      value.members.push_back(parse(in, at));
      value.members.back().key = key;
      if (in[at] == ',') at++;
    }
    at++;
    return value;
  }
  if (in[at] == '"') {
    for (at++; in[at] != '"'; at++) at += in[at] == '\\';
    at++;
  } else {
    at = in.find_first_of(",]}", at);
  }
  value.text = in.substr(start, at - start);
  return value;
}

void write(const Json& value, std::string& out) {
  if (!value.key.empty()) out += value.key + ':';
  out += value.text;
  if (value.text != "[" && value.text != "{") return;
  for (const auto& member : value.members) {
    if (&member != &value.members[0]) out += ',';
    write(member, out);
  }
  out += value.text == "[" ? ']' : '}';
}

int main() {
  std::ostringstream text;
  text << std::ifstream("orders.json").rdbuf();
  size_t at = 0;
  Json orders = parse(text.str(), at);
  for (auto& order : orders.members) order["cents"].text = std::to_string(std::stoul(order["cents"].text) + order["tags"].members.size());
  std::string out;
  write(orders, out);
  std::ofstream("out.json") << out;
  std::cout << "TITLE " << orders.members.size() << ' ' << out.size() << '\n';
}
