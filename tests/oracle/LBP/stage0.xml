<?xml version="1.0"?>
<opencv_storage>
<stage0>
  <maxWeakCount>3</maxWeakCount>
  <stageThreshold>-9.9569094181060791e-01</stageThreshold>
  <weakClassifiers>
    <_>
      <internalNodes>
        0 -1 1357 -754899952 1359249409 128 16909062 -1879013366 0
        -2147450344 -607944696</internalNodes>
      <leafValues>
        -7.8378379344940186e-01 6.7441862821578979e-01</leafValues></_>
    <_>
      <internalNodes>
        0 -1 1208 1166082068 -1065316304 2048 1678315520 -2122282867
        -1878458359 -2013232247 -926302016</internalNodes>
      <leafValues>
        -8.6728906631469727e-01 6.7566150426864624e-01</leafValues></_>
    <_>
      <internalNodes>
        0 -1 844 -2096856694 -2130640752 268566531 1140850688
        -2147450678 0 -2147384694 -763129458</internalNodes>
      <leafValues>
        -8.0282050371170044e-01 7.0862329006195068e-01</leafValues></_></weakClassifiers></stage0>
</opencv_storage>
