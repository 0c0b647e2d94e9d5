def marker
  count = 1
  count = ) ### transpile_syntax "syntax error"
end
