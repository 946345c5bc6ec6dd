<?xml version="1.0"?>
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType>
  <featureType>HAAR</featureType>
  <height>8</height>
  <width>8</width>
  <stageParams>
    <boostType>RAB</boostType>
    <minHitRate>9.9500000476837158e-01</minHitRate>
    <maxFalseAlarm>5.0000000000000000e-01</maxFalseAlarm>
    <weightTrimRate>9.4999999999999996e-01</weightTrimRate>
    <maxDepth>2</maxDepth>
    <maxWeakCount>100</maxWeakCount></stageParams>
  <featureParams>
    <maxCatCount>0</maxCatCount>
    <featSize>1</featSize>
    <mode>ALL</mode></featureParams>
  <stageNum>2</stageNum>
  <stages>
    <!-- stage 0 -->
    <_>
      <maxWeakCount>5</maxWeakCount>
      <stageThreshold>-1.1496384143829346e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            1 2 2 1.2663282454013824e-01 0 -1 11 -1.6518399119377136e-01
            -2 -3 18 -4.9963146448135376e-02</internalNodes>
          <leafValues>
            8.6730051040649414e-01 -6.4087527990341187e-01
            1.0592218637466431e+00 3.2269261777400970e-02</leafValues></_>
        <_>
          <internalNodes>
            1 2 4 -2.3321540653705597e-01 0 -1 17
            -1.3349393010139465e-01 -2 -3 25 -2.9139640927314758e-01</internalNodes>
          <leafValues>
            3.3297410607337952e-01 -2.5738599896430969e-01
            3.7867337465286255e-01 -1.1055698394775391e+00</leafValues></_>
        <_>
          <internalNodes>
            1 2 19 -4.6639326214790344e-01 0 -1 24
            -1.7938131093978882e-01 -2 -3 26 -1.9121178984642029e-01</internalNodes>
          <leafValues>
            4.5622855424880981e-01 -1.7761516571044922e-01
            1.2119019031524658e+00 -7.6077491044998169e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 0 6.3503347337245941e-02 0 -1 10 4.2637902498245239e-01
            -2 -3 9 -5.1134079694747925e-02</internalNodes>
          <leafValues>
            -3.7919780611991882e-01 1.5183786153793335e+00
            6.7971605062484741e-01 -1.8734438717365265e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 29 -2.2376000881195068e-02 0 -1 20
            -1.0502498596906662e-01 -2 -3 15 -4.1819114238023758e-02</internalNodes>
          <leafValues>
            -9.7314608097076416e-01 3.9850565791130066e-01
            -7.5347810983657837e-01 1.8466767668724060e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 1 -->
    <_>
      <maxWeakCount>6</maxWeakCount>
      <stageThreshold>-1.1557301282882690e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            1 2 1 1.0557910054922104e-01 0 -1 18 -1.3420388102531433e-01
            -2 -3 21 2.0072747021913528e-02</internalNodes>
          <leafValues>
            2.3771184682846069e-01 -7.0030719041824341e-01
            9.3732357025146484e-01 -5.4106790572404861e-02</leafValues></_>
        <_>
          <internalNodes>
            1 2 13 4.8223890364170074e-02 0 -1 22 6.4232848584651947e-02
            -2 -3 7 1.0969609767198563e-01</internalNodes>
          <leafValues>
            -4.5037925243377686e-01 4.2068123817443848e-01
            5.3209125995635986e-01 -5.4248911142349243e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 5 -7.2894975543022156e-02 0 -1 23 2.0318627357482910e-02
            -2 -3 6 2.0429108291864395e-02</internalNodes>
          <leafValues>
            -1.5063892304897308e-01 1.0390552282333374e+00
            6.2004916369915009e-02 -5.4487866163253784e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 8 -3.2493424415588379e-01 0 -1 3 -5.6996178627014160e-01
            -2 -3 28 -5.8722831308841705e-02</internalNodes>
          <leafValues>
            5.1567435264587402e-01 -1.5000858902931213e-01
            4.8735317587852478e-01 -6.9857782125473022e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 30 -3.3048406243324280e-02 0 -1 14
            7.1946963667869568e-02 -2 -3 31 -6.1710380017757416e-02</internalNodes>
          <leafValues>
            5.0431674718856812e-01 -4.3722608685493469e-01
            5.0035947561264038e-01 -4.7986119985580444e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 27 -2.8192406892776489e-01 0 -1 16
            5.4310508072376251e-02 -2 -3 12 -5.4376170039176941e-02</internalNodes>
          <leafValues>
            8.1349247694015503e-01 -6.3002949953079224e-01
            2.6390564441680908e-01 -4.2135682702064514e-01</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_>
      <rects>
        <_>
          0 1 4 3 -1.</_>
        <_>
          2 1 2 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 3 -1.</_>
        <_>
          2 1 4 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 8 4 -1.</_>
        <_>
          2 1 4 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 6 6 -1.</_>
        <_>
          0 4 6 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 7 3 -1.</_>
        <_>
          0 3 7 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 3 8 2 -1.</_>
        <_>
          0 4 8 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 4 2 4 -1.</_>
        <_>
          0 6 2 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 4 4 4 -1.</_>
        <_>
          0 5 4 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 0 4 6 -1.</_>
        <_>
          1 2 4 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 7 6 -1.</_>
        <_>
          1 5 7 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 3 3 3 -1.</_>
        <_>
          2 4 1 1 9.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 3 3 4 -1.</_>
        <_>
          1 5 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 4 6 2 -1.</_>
        <_>
          1 5 6 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 6 2 -1.</_>
        <_>
          2 1 6 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 4 6 -1.</_>
        <_>
          2 4 4 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 1 3 -1.</_>
        <_>
          2 3 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 2 2 -1.</_>
        <_>
          2 2 1 2 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          2 2 3 3 -1.</_>
        <_>
          3 2 1 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 4 6 -1.</_>
        <_>
          2 5 4 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 6 6 -1.</_>
        <_>
          2 4 6 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 3 4 2 -1.</_>
        <_>
          2 4 4 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 2 5 6 -1.</_>
        <_>
          3 5 5 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 3 1 2 -1.</_>
        <_>
          3 3 1 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          3 3 2 2 -1.</_>
        <_>
          3 3 2 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          3 5 4 3 -1.</_>
        <_>
          3 6 4 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 0 2 6 -1.</_>
        <_>
          4 2 2 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 1 4 4 -1.</_>
        <_>
          6 1 2 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 2 3 4 -1.</_>
        <_>
          5 2 1 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 2 4 1 -1.</_>
        <_>
          6 2 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 2 4 6 -1.</_>
        <_>
          6 2 2 6 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 3 4 3 -1.</_>
        <_>
          6 3 2 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 3 2 2 -1.</_>
        <_>
          5 3 1 1 2.</_>
        <_>
          6 4 1 1 2.</_></rects>
      <tilted>0</tilted></_></features></cascade>
</opencv_storage>
