def main():
    return "the input is empty"


raise SystemExit(main())  ### program_exit "(?s)status 1\b.*the input is empty"
