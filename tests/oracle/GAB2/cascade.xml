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
      <maxWeakCount>6</maxWeakCount>
      <stageThreshold>-1.0073256492614746e+00</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            1 2 7 1.2663282454013824e-01 0 -1 19 -1.6518399119377136e-01
            -2 -3 26 -4.9963146448135376e-02</internalNodes>
          <leafValues>
            6.9999998807907104e-01 -5.6549519300460815e-01
            7.8536587953567505e-01 3.2258063554763794e-02</leafValues></_>
        <_>
          <internalNodes>
            1 2 10 -3.4615598618984222e-02 0 -1 3
            -7.2720527648925781e-02 -2 -3 32 -1.2789435684680939e-01</internalNodes>
          <leafValues>
            -2.8200596570968628e-01 4.6033200621604919e-01
            2.0418918132781982e-01 -5.3033483028411865e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 6 9.7334086894989014e-02 0 -1 13 -3.0311012268066406e-01
            -2 -3 4 -1.0710619390010834e-01</internalNodes>
          <leafValues>
            1.3225343823432922e-01 -4.8677232861518860e-01
            5.6294631958007812e-01 -5.3079533576965332e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 17 -2.6587853208184242e-02 0 -1 2 1.8390852212905884e-01
            -2 -3 22 -1.3286054134368896e-01</internalNodes>
          <leafValues>
            -5.9520041942596436e-01 2.4961371719837189e-01
            3.7004345655441284e-01 -2.7263495326042175e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 14 -2.8943860530853271e-01 0 -1 37
            8.5036896169185638e-02 -2 -3 29 5.5423021316528320e-02</internalNodes>
          <leafValues>
            -4.0128916501998901e-02 6.3029575347900391e-01
            -6.9510090351104736e-01 3.3096760511398315e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 12 3.8872815668582916e-02 0 -1 35
            -9.4809606671333313e-02 -2 -3 11 -3.1726235151290894e-01</internalNodes>
          <leafValues>
            -7.2788745164871216e-01 2.6901486515998840e-01
            5.7639360427856445e-02 -8.1201356649398804e-01</leafValues></_></weakClassifiers></_>
    <!-- stage 1 -->
    <_>
      <maxWeakCount>7</maxWeakCount>
      <stageThreshold>-8.5254371166229248e-01</stageThreshold>
      <weakClassifiers>
        <_>
          <internalNodes>
            1 2 5 1.0255175828933716e-01 0 -1 15 -6.6548839211463928e-02
            -2 -3 31 2.0072747021913528e-02</internalNodes>
          <leafValues>
            -8.9430890977382660e-02 -6.7567569017410278e-01
            6.8075114488601685e-01 -1.1392404884099960e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 33 -1.8783088773488998e-02 0 -1 30
            -1.7329901456832886e-01 -2 -3 20 7.7543005347251892e-02</internalNodes>
          <leafValues>
            -5.2526038885116577e-01 3.7839952111244202e-01
            -3.9733299612998962e-01 6.6373270750045776e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 8 3.9322227239608765e-01 0 -1 18 -6.3424453139305115e-02
            -2 -3 0 -8.6548760533332825e-02</internalNodes>
          <leafValues>
            2.8556048870086670e-01 -2.2543534636497498e-01 -1. 1.</leafValues></_>
        <_>
          <internalNodes>
            1 2 27 -1.3718393445014954e-01 0 -1 16
            -2.8575259447097778e-01 -2 -3 36 -9.7812876105308533e-02</internalNodes>
          <leafValues>
            2.1604259312152863e-01 -3.1842118501663208e-01
            8.0537247657775879e-01 -9.7932493686676025e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 9 -1.0385341942310333e-01 0 -1 23 1.1103744804859161e-01
            -2 -3 28 6.8877696990966797e-02</internalNodes>
          <leafValues>
            9.3051314353942871e-01 -1. 4.2362488806247711e-02
            -5.5723810195922852e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 7 -8.4324240684509277e-02 0 -1 1 -1.2737727165222168e-01
            -2 -3 34 -6.6729977726936340e-02</internalNodes>
          <leafValues>
            6.4890533685684204e-01 -8.3796352148056030e-01
            -4.4507339596748352e-01 2.0742976665496826e-01</leafValues></_>
        <_>
          <internalNodes>
            1 2 25 -5.7380330562591553e-01 0 -1 21
            1.1945391446352005e-01 -2 -3 24 6.7138627171516418e-02</internalNodes>
          <leafValues>
            9.3950611352920532e-01 -1. -1.9934520125389099e-02
            -8.0429744720458984e-01</leafValues></_></weakClassifiers></_></stages>
  <features>
    <_>
      <rects>
        <_>
          0 0 1 2 -1.</_>
        <_>
          0 1 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 0 4 2 -1.</_>
        <_>
          2 0 2 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 0 8 3 -1.</_>
        <_>
          2 0 4 3 2.</_></rects>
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
          0 1 8 5 -1.</_>
        <_>
          2 1 4 5 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 2 3 2 -1.</_>
        <_>
          0 3 3 1 2.</_></rects>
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
          0 3 4 3 -1.</_>
        <_>
          0 4 4 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 4 5 2 -1.</_>
        <_>
          0 5 5 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          0 5 6 3 -1.</_>
        <_>
          2 5 2 3 2.</_></rects>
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
          1 1 6 6 -1.</_>
        <_>
          1 4 6 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 1 7 3 -1.</_>
        <_>
          1 2 7 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 2 2 2 -1.</_>
        <_>
          1 2 1 1 2.</_>
        <_>
          2 3 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          1 3 2 4 -1.</_>
        <_>
          1 5 2 2 2.</_></rects>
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
          2 0 2 2 -1.</_>
        <_>
          2 1 2 1 2.</_></rects>
      <tilted>0</tilted></_>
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
          2 2 2 6 -1.</_>
        <_>
          3 2 1 6 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 2 6 -1.</_>
        <_>
          2 5 2 3 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 2 6 4 -1.</_>
        <_>
          4 2 2 4 2.</_></rects>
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
          2 2 6 3 -1.</_>
        <_>
          2 3 6 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          2 3 4 1 -1.</_>
        <_>
          3 4 2 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          2 5 6 2 -1.</_>
        <_>
          5 5 3 2 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          3 0 2 3 -1.</_>
        <_>
          3 1 2 1 2.</_></rects>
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
          4 0 4 8 -1.</_>
        <_>
          6 0 2 8 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 4 4 1 -1.</_>
        <_>
          6 4 2 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          4 5 2 1 -1.</_>
        <_>
          4 5 1 1 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          5 0 1 4 -1.</_>
        <_>
          4 1 1 2 2.</_></rects>
      <tilted>1</tilted></_>
    <_>
      <rects>
        <_>
          5 6 3 1 -1.</_>
        <_>
          6 6 1 1 2.</_></rects>
      <tilted>0</tilted></_>
    <_>
      <rects>
        <_>
          6 1 1 6 -1.</_>
        <_>
          6 1 1 3 2.</_></rects>
      <tilted>1</tilted></_></features></cascade>
</opencv_storage>
