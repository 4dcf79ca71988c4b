en:
  list:
  - Ant
  - Bee
  - Cat
