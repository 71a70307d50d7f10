id: stages/forward
parent: base/desk
triggers_when: { stage: [forward] }
text: |
  This was forwarded. If desk staff forwarded it, give the original sender's address in `email`. Its relative days count from the original's date.
