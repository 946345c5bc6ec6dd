<?xml version="1.0"?>
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType>
  <featureType>HAAR</featureType>
  <height>8</height>
  <width>8</width>
  <stageParams>
    <boostType>DAB</boostType>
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
      <maxWeakCount>7</maxWeakCount>
      <stageThreshold>-1.6384978294372559e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            1 2 11 1.2561258673667908e-01 0 -1 20
            -1.6581462323665619e-01 -2 -3 45 -8.1030651926994324e-02</internalNodes>
          <leafValues>
            1.4284946918487549e+00 -1.4284946918487549e+00
            -1.4284946918487549e+00 1.4284946918487549e+00</leafValues></_>
        <_>
          <internalNodes>
            1 2 12 -3.4615598618984222e-02 0 -1 5
            -4.2340421676635742e-01 -2 -3 47 -1.0438050329685211e-01</internalNodes>
          <leafValues>
            1.0587311983108521e+00 -1.0587311983108521e+00
            1.0587311983108521e+00 -1.0587311983108521e+00</leafValues></_>
        <_>
          <internalNodes>
            1 2 10 9.7334086894989014e-02 0 -1 27
            -1.3905358314514160e-01 -2 -3 23 -1.3001839816570282e-01</internalNodes>
          <leafValues>
            9.1273003816604614e-01 -9.1273003816604614e-01
            9.1273003816604614e-01 -9.1273003816604614e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 4 4.7233635559678078e-03 0 -1 33 -3.8287714123725891e-01
            -2 -3 2 -1.1740711331367493e-01</internalNodes>
          <leafValues>
            8.8355076313018799e-01 -8.8355076313018799e-01
            -8.8355076313018799e-01 8.8355076313018799e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 26 1.1868746951222420e-02 0 -1 19
            -2.8271028399467468e-01 -2 -3 31 -9.8221763968467712e-02</internalNodes>
          <leafValues>
            8.7573945522308350e-01 -8.7573945522308350e-01
            -8.7573945522308350e-01 8.7573945522308350e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 46 6.8329870700836182e-02 0 -1 35
            -7.3550984263420105e-02 -2 -3 40 -7.0394523441791534e-02</internalNodes>
          <leafValues>
            8.9494109153747559e-01 -8.9494109153747559e-01
            -8.9494109153747559e-01 8.9494109153747559e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 36 -8.8866233825683594e-02 0 -1 14
            1.6548004746437073e-01 -2 -3 25 9.3832723796367645e-02</internalNodes>
          <leafValues>
            8.9277327060699463e-01 -8.9277327060699463e-01
            -8.9277327060699463e-01 8.9277327060699463e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 1 -->
    <_>
      <maxWeakCount>10</maxWeakCount>
      <stageThreshold>-2.0144479274749756e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            1 2 9 1.0192981362342834e-01 0 -1 28 -2.4281197786331177e-01
            -2 -3 29 -4.0084969252347946e-02</internalNodes>
          <leafValues>
            1.1526795625686646e+00 -1.1526795625686646e+00
            1.1526795625686646e+00 -1.1526795625686646e+00</leafValues></_>
        <_>
          <internalNodes>
            1 2 6 -1.6373330727219582e-02 0 -1 49 4.9468789249658585e-02
            -2 -3 37 -8.1002764403820038e-02</internalNodes>
          <leafValues>
            -8.6967641115188599e-01 8.6967641115188599e-01
            8.6967641115188599e-01 -8.6967641115188599e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 42 -4.8037588596343994e-02 0 -1 38
            6.0315236449241638e-02 -2 -3 34 1.1604902893304825e-01</internalNodes>
          <leafValues>
            8.4439927339553833e-01 -8.4439927339553833e-01
            -8.4439927339553833e-01 8.4439927339553833e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 24 -2.0478609204292297e-01 0 -1 30
            -1.3971948623657227e-01 -2 -3 22 -6.7779473960399628e-02</internalNodes>
          <leafValues>
            8.6489439010620117e-01 -8.6489439010620117e-01
            8.6489439010620117e-01 -8.6489439010620117e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 13 2.6022346690297127e-02 0 -1 0 -4.8358585685491562e-02
            -2 -3 7 -3.6264955997467041e-01</internalNodes>
          <leafValues>
            -7.6361989974975586e-01 7.6361989974975586e-01
            7.6361989974975586e-01 -7.6361989974975586e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 44 8.7369590997695923e-02 0 -1 3 6.2488362193107605e-02
            -2 -3 50 9.5602825284004211e-02</internalNodes>
          <leafValues>
            -7.9617542028427124e-01 7.9617542028427124e-01
            7.9617542028427124e-01 -7.9617542028427124e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 16 -8.4712103009223938e-02 0 -1 41
            -1.8600445985794067e-01 -2 -3 43 4.9148157238960266e-02</internalNodes>
          <leafValues>
            7.3390436172485352e-01 -7.3390436172485352e-01
            7.3390436172485352e-01 -7.3390436172485352e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 18 -1.2568050622940063e-01 0 -1 15
            2.2260125726461411e-02 -2 -3 32 1.3658368587493896e-01</internalNodes>
          <leafValues>
            6.9986158609390259e-01 -6.9986158609390259e-01
            -6.9986158609390259e-01 6.9986158609390259e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 48 3.3182795159518719e-03 0 -1 1 9.0473890304565430e-02
            -2 -3 39 -9.7562577575445175e-03</internalNodes>
          <leafValues>
            -7.7758538722991943e-01 7.7758538722991943e-01
            -7.7758538722991943e-01 7.7758538722991943e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 17 3.2123319804668427e-02 0 -1 21
            -7.9722136259078979e-02 -2 -3 8 -2.0226302742958069e-01</internalNodes>
          <leafValues>
            7.3939025402069092e-01 -7.3939025402069092e-01
            7.3939025402069092e-01 -7.3939025402069092e-01</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_>
      <rects>
        <_>
          0 0 4 2 -1.</_>
        <_>
          0 0 2 1 2.</_>
        <_>
          2 1 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 0 4 4 -1.</_>
        <_>
          2 0 2 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 0 8 8 -1.</_>
        <_>
          2 0 4 8 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 0 3 2 -1.</_>
        <_>
          0 1 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 0 4 4 -1.</_>
        <_>
          0 1 4 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 0 7 6 -1.</_>
        <_>
          0 2 7 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 0 8 2 -1.</_>
        <_>
          0 1 8 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 3 4 -1.</_>
        <_>
          1 1 1 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 1 6 3 -1.</_>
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
          0 1 4 4 -1.</_>
        <_>
          2 1 2 4 2.</_></rects>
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
          0 5 6 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 3 2 4 -1.</_>
        <_>
          0 3 1 2 2.</_>
        <_>
          1 5 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 3 5 4 -1.</_>
        <_>
          0 4 5 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 6 2 2 -1.</_>
        <_>
          0 6 1 1 2.</_>
        <_>
          1 7 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 1 4 1 -1.</_>
        <_>
          2 2 2 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          1 1 2 4 -1.</_>
        <_>
          1 1 1 2 2.</_>
        <_>
          2 3 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 1 5 4 -1.</_>
        <_>
          1 3 5 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 4 3 -1.</_>
        <_>
          1 3 4 1 2.</_></rects>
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
          1 5 6 2 -1.</_>
        <_>
          1 5 3 1 2.</_>
        <_>
          4 6 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 2 1 -1.</_>
        <_>
          2 1 1 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          2 1 3 4 -1.</_>
        <_>
          3 1 1 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 3 3 -1.</_>
        <_>
          2 2 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 1 3 4 -1.</_>
        <_>
          2 2 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 1 2 -1.</_>
        <_>
          2 3 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 3 2 -1.</_>
        <_>
          3 2 1 2 2.</_></rects>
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
          2 2 5 6 -1.</_>
        <_>
          2 5 5 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 6 3 -1.</_>
        <_>
          2 3 6 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 5 1 3 -1.</_>
        <_>
          2 6 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 0 4 4 -1.</_>
        <_>
          3 2 4 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 1 3 5 -1.</_>
        <_>
          4 1 1 5 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 1 4 1 -1.</_>
        <_>
          3 1 2 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          3 1 3 2 -1.</_>
        <_>
          3 2 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 2 3 2 -1.</_>
        <_>
          4 2 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 2 3 3 -1.</_>
        <_>
          3 3 3 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 4 3 4 -1.</_>
        <_>
          3 6 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 1 4 2 -1.</_>
        <_>
          4 1 2 2 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          4 1 2 4 -1.</_>
        <_>
          4 1 2 2 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          4 1 4 5 -1.</_>
        <_>
          6 1 2 5 2.</_></rects>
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
          4 4 1 4 -1.</_>
        <_>
          4 5 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          6 1 1 6 -1.</_>
        <_>
          6 1 1 3 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          6 2 1 4 -1.</_>
        <_>
          6 2 1 2 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          6 2 2 4 -1.</_>
        <_>
          6 2 2 2 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          6 3 1 3 -1.</_>
        <_>
          6 4 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          6 4 1 4 -1.</_>
        <_>
          6 6 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          7 1 1 4 -1.</_>
        <_>
          7 3 1 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          7 2 1 6 -1.</_>
        <_>
          7 5 1 3 2.</_></rects>
      <tilted>0</tilted></_></features></cascade>
</opencv_storage>
