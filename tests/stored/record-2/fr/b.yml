fr:
  list:
  - ANT
  - Abeille
  - CAT
