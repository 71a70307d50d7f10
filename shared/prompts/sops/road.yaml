id: sops/road
parent: base/decision
triggers_when: { mentions: [ldm, lademeter, laadmeter, mpl, loading metre, loading meter] }
text: |
  Loading metres are a size of their own: never a length, and never worked out from pallets.
