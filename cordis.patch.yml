- insert:
    - id: dsh-diet
      name: dsh-diet
