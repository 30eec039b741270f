# town
graph [ directed 1
  node [ id 0 label "7" graphics [ x 1 y 2 ] ]
  node [ id 1 label "R&amp;D" graphics [ x 3 y 2 ] ]
  edge [ source 0 target 1 weight 1.5 id "e" ]
]
