<?xml version="1.0"?>
<opencv_storage>
<cascade>
  <stageType>BOOST</stageType>
  <featureType>HAAR</featureType>
  <height>8</height>
  <width>8</width>
  <stageParams>
    <boostType>GAB</boostType>
    <minHitRate>9.9500000476837158e-01</minHitRate>
    <maxFalseAlarm>5.0000000000000000e-01</maxFalseAlarm>
    <weightTrimRate>9.4999999999999996e-01</weightTrimRate>
    <maxDepth>1</maxDepth>
    <maxWeakCount>100</maxWeakCount></stageParams>
  <featureParams>
    <maxCatCount>0</maxCatCount>
    <featSize>1</featSize>
    <mode>ALL</mode></featureParams>
  <stageNum>2</stageNum>
  <stages>
    <!-- stage 0 -->
    <_>
      <maxWeakCount>12</maxWeakCount>
      <stageThreshold>-9.4276773929595947e-01</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 3 1.2663282454013824e-01</internalNodes>
          <leafValues>
            -4.8948949575424194e-01 6.1048686504364014e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 4 -3.4615598618984222e-02</internalNodes>
          <leafValues>
            3.4055015444755554e-01 -4.5548361539840698e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 19 1.1465647816658020e-01</internalNodes>
          <leafValues>
            8.2727648317813873e-02 -7.3680752515792847e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 28 7.0414565503597260e-02</internalNodes>
          <leafValues>
            -1.7958162724971771e-01 3.7941977381706238e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 26 -2.2928616404533386e-01</internalNodes>
          <leafValues>
            9.1905844211578369e-01 -6.5811038017272949e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 1 -6.3864514231681824e-02</internalNodes>
          <leafValues>
            -3.6341559886932373e-01 1.7599560320377350e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 13 -1.6518399119377136e-01</internalNodes>
          <leafValues>
            8.7834495306015015e-01 -8.3992093801498413e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 6 -4.6845190227031708e-02</internalNodes>
          <leafValues>
            -5.0600427389144897e-01 1.2852971255779266e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 8 -2.8943860530853271e-01</internalNodes>
          <leafValues>
            1.0629699379205704e-01 -4.2437848448753357e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 20 -1.3349393010139465e-01</internalNodes>
          <leafValues>
            1.3163216412067413e-01 -3.5785663127899170e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 22 -2.8064626455307007e-01</internalNodes>
          <leafValues>
            2.3217058181762695e-01 -3.1139269471168518e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 9 -1.0947211086750031e-01</internalNodes>
          <leafValues>
            -6.1115539073944092e-01 1.0877145826816559e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 1 -->
    <_>
      <maxWeakCount>18</maxWeakCount>
      <stageThreshold>-9.4039869308471680e-01</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            0 -1 2 1.0557910054922104e-01</internalNodes>
          <leafValues>
            -4.2765274643898010e-01 4.6020761132240295e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 21 -1.3420388102531433e-01</internalNodes>
          <leafValues>
            4.5624050498008728e-01 -2.5979402661323547e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 17 4.9522966146469116e-02</internalNodes>
          <leafValues>
            -2.5884410738945007e-01 3.2678356766700745e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 7 -3.4437578171491623e-02</internalNodes>
          <leafValues>
            -4.4485351443290710e-01 1.2769061326980591e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 5 1.3083070516586304e-01</internalNodes>
          <leafValues>
            1.6820602118968964e-01 -5.0094544887542725e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 15 -3.3828896284103394e-01</internalNodes>
          <leafValues>
            1.5582056343555450e-01 -3.1255456805229187e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 10 -4.1282308101654053e-01</internalNodes>
          <leafValues>
            4.3909594416618347e-01 -1.0682635009288788e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 18 -6.7779473960399628e-02</internalNodes>
          <leafValues>
            5.4599809646606445e-01 -9.0248852968215942e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 27 8.0803848803043365e-02</internalNodes>
          <leafValues>
            -1.1364253610372543e-01 4.6956527233123779e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 23 -1.9116804003715515e-01</internalNodes>
          <leafValues>
            -7.5340992212295532e-01 8.1169582903385162e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 26 -2.1162261068820953e-01</internalNodes>
          <leafValues>
            7.3344379663467407e-01 -9.0106792747974396e-02</leafValues></_>
        <_>
          <internalNodes>
            0 -1 0 6.1268605291843414e-02</internalNodes>
          <leafValues>
            -1.0784515738487244e-01 3.5776799917221069e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 16 -2.4692887067794800e-01</internalNodes>
          <leafValues>
            -4.7441887855529785e-01 1.1880519241094589e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 24 3.4197522327303886e-03</internalNodes>
          <leafValues>
            -1.0997789353132248e-01 5.5806922912597656e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 11 5.6153532117605209e-02</internalNodes>
          <leafValues>
            -1.9507394731044769e-01 3.1132239103317261e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 12 -2.2119125723838806e-01</internalNodes>
          <leafValues>
            1.0061798989772797e-01 -6.4861696958541870e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 14 -8.2993596792221069e-02</internalNodes>
          <leafValues>
            4.2430329322814941e-01 -1.5065161883831024e-01</leafValues></_>
        <_>
          <internalNodes>
            0 -1 25 -8.2110911607742310e-02</internalNodes>
          <leafValues>
            4.1653031110763550e-01 -1.2483368068933487e-01</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_>
      <rects>
        <_>
          0 0 4 3 -1.</_>
        <_>
          2 0 2 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 0 7 4 -1.</_>
        <_>
          0 1 7 2 2.</_></rects>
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
          0 5 6 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 8 6 -1.</_>
        <_>
          0 5 8 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 3 4 1 -1.</_>
        <_>
          2 3 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 4 8 4 -1.</_>
        <_>
          2 4 4 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 5 8 3 -1.</_>
        <_>
          0 6 8 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 7 3 1 -1.</_>
        <_>
          1 7 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 0 3 6 -1.</_>
        <_>
          2 0 1 6 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 6 4 -1.</_>
        <_>
          1 3 6 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 7 3 -1.</_>
        <_>
          1 3 7 1 2.</_></rects>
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
          1 3 7 2 -1.</_>
        <_>
          1 4 7 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 3 7 -1.</_>
        <_>
          3 0 1 7 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 0 6 3 -1.</_>
        <_>
          4 1 2 1 9.</_></rects>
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
          2 1 2 1 -1.</_>
        <_>
          2 1 1 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          2 1 6 4 -1.</_>
        <_>
          5 1 3 4 2.</_></rects>
      <tilted>0</tilted></_>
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
          3 0 3 6 -1.</_>
        <_>
          4 0 1 6 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 4 4 4 -1.</_>
        <_>
          3 4 2 2 2.</_>
        <_>
          5 6 2 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 1 3 1 -1.</_>
        <_>
          6 1 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 1 2 4 -1.</_>
        <_>
          6 1 1 4 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          5 3 2 3 -1.</_>
        <_>
          5 4 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          6 1 1 4 -1.</_>
        <_>
          6 1 1 2 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          6 2 2 4 -1.</_>
        <_>
          6 2 2 2 2.</_></rects>
      <tilted>1</tilted></_></features></cascade>
</opencv_storage>
