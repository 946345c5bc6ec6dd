<?xml version="1.0"?>
<opencv_storage>
<stage0>
  <maxWeakCount>3</maxWeakCount>
  <stageThreshold>-5.0160050392150879e-01</stageThreshold>
  <weakClassifiers>
    <_>
      <internalNodes>
        0 -1 33 1.3524054549634457e-02</internalNodes>
      <leafValues>
        4.5945945382118225e-01 -2.0481927692890167e-01</leafValues></_>
    <_>
      <internalNodes>
        0 -1 9 1.0964453220367432e-02</internalNodes>
      <leafValues>
        4.8500412702560425e-01 -1.6104435920715332e-01</leafValues></_>
    <_>
      <internalNodes>
        0 -1 24 6.7296014167368412e-03</internalNodes>
      <leafValues>
        5.8501523733139038e-01 -1.3573686778545380e-01</leafValues></_></weakClassifiers></stage0>
</opencv_storage>
