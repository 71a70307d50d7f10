id: knowledge/further-load
parent: base/reading
triggers_when:
  mentions: [further, additional, another, extra, second, weitere, zusätzlich, zweite, supplémentaire, deuxième, adicional, segund, ulteriore, aggiuntiv, kolejn, dodatkow, ilave, další]
text: |
  Fill `further` only where the sender says that this load comes on top of one already ordered under the same number.
