id: stages/answer
parent: base/desk
triggers_when: { stage: [answer] }
text: |
  An earlier message is not booked yet. If this one completes or corrects it, record the whole order as `new_order`, from both.
