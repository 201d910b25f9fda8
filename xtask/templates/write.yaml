write:
  creates: true      # running it twice makes two things
  destructive: true  # it removes or overwrites something
  public: true       # it shows on Google
  # A person approves every call, until you raise `from`. Only a write that is not public may say `confirm: never`.
  confirm: {counter: @COUNTER@, from: 1, targets: {kind: note, at: note}}
