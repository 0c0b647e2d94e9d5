struct node {
  int value;
  node *next;
};

int main() {
  node last{1, nullptr};
  int sum = last.value;
  sum += last.next->value; // ### program_throw "null pointer"
  return sum;
}
