AllCops:
  # The newest that this RuboCop parses.
  TargetRubyVersion: 3.2
  NewCops: enable
  SuggestExtensions: false

# A type in RBS follows a colon, on one line, and each attribute has its own.
Layout/LeadingCommentSpace:
  Enabled: false
Layout/LineLength:
  Max: 160
  AllowedPatterns: ['^ *#: ']
Style/AccessorGrouping:
  Enabled: false
Style/FormatStringToken:
  Enabled: false
Metrics:
  Enabled: false
Style/FrozenStringLiteralComment:
  Enabled: false
Style/StringLiterals:
  EnforcedStyle: double_quotes
Style/StringLiteralsInInterpolation:
  EnforcedStyle: double_quotes

# The guest replaces methods of Ruby's, and must reach the real streams whatever a program assigns.
Style/GlobalStdStream:
  Enabled: false
Style/GlobalVars:
  AllowedVariables: [$gg_status]
Style/SpecialGlobalVars:
  Enabled: false
# Each file opens GG or GGShell again. The build refuses a part of the SDK that has no comment.
Style/Documentation:
  Enabled: false
# The SDK's names are those of gg's operations.
Naming/AccessorMethodName:
  Enabled: false
Naming/MethodParameterName:
  MinNameLength: 2
