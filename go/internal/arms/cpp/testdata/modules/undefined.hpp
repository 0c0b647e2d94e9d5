int missing();
int answer() { return missing(); }
