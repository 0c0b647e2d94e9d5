memories:
  strategy: keyword-search
  maxCount: 9
  maxTotalChars: 500
