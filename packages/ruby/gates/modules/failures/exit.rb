def marker
  exit 3 ### program_exit "marker"
end
