class Node:
    def __repr__(self):
        return "".join(sorted([self], key=repr))  ### program_throw "(?s)in __repr__.*RecursionError"


print(Node())
