memories:
  strategy: markdown
  maxIndexChars: 700
