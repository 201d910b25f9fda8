write:
  creates: true      # running it twice makes two things
  destructive: true  # it removes or overwrites something
  # If it shows on Google, write `public: true` and say when a person must approve, such as
  # `confirm: {counter: posts, from: 5, targets: {kind: location, at: location_ids}}`.
  public: false
  confirm: never
