import lib.awkward;

int main() {
  lib::awkward::fail(); // ### program_api_error "on fire"
}
