id: stages/first-contact
parent: base/desk
triggers_when: { stage: [first_contact] }
text: |
  This looks like the first message on its matter.
