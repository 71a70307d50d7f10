id: stages/reply
parent: base/desk
triggers_when: { stage: [reply] }
text: |
  This is a reply. Ask what its newest words add: a go-ahead takes the dates and price of the offer that it picks, and a new load takes from the old one only what it points to.
