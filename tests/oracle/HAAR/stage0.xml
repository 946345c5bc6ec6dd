<?xml version="1.0"?>
<opencv_storage>
<stage0>
  <maxWeakCount>3</maxWeakCount>
  <stageThreshold>-6.4152789115905762e-01</stageThreshold>
  <weakClassifiers>
    <_>
      <internalNodes>
        0 -1 16644 -1.5932336682453752e-03</internalNodes>
      <leafValues>
        6.5517240762710571e-01 -6.1290323734283447e-01</leafValues></_>
    <_>
      <internalNodes>
        0 -1 15384 1.4537472743541002e-03</internalNodes>
      <leafValues>
        -5.5261301994323730e-01 6.7982357740402222e-01</leafValues></_>
    <_>
      <internalNodes>
        0 -1 23968 -4.4577242806553841e-03</internalNodes>
      <leafValues>
        5.5057567358016968e-01 -7.0844829082489014e-01</leafValues></_></weakClassifiers></stage0>
</opencv_storage>
